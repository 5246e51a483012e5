/* `drain`: stops the server without cutting anybody's run short. */
#include "admin/commands.h"

enum {
    POLL_US = 50000 /* well under the second after which systemd starts the server again */
};

bool admin_drain(const AdminRequest *request, Error **error) {
    if (store_is_in_use(request->folder) &&
        !(admin_change(request->folder, (char *[]){(char *)"drain", NULL}, error) &&
          cli_flush_results(error))) {
        return false;
    }
    while (store_is_in_use(request->folder)) {
        g_usleep(POLL_US);
    }
    cli_print("the server has stopped");
    return true;
}
