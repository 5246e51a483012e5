/* `move-to`: brings a stopped server's SQLite data into PostgreSQL. */
#include "admin/commands.h"
#include "os/file.h"
#include "store/transfer.h"

#include <inttypes.h>

static FileLock *take_folder(const char *folder, Error **error) {
    if (data_folder_has(folder, DATA_URL_FILE)) {
        return error_null(error, ERROR_USAGE,
                          "this folder's data is in a PostgreSQL database already; to copy it to "
                          "another, make a backup and move that");
    }
    return store_is_in_use(folder)
               ? error_null(error, ERROR_USAGE, "the server is running; stop it first")
               : file_lock_take(folder, false, error);
}

static bool move(const char *folder, const char *url, Error **error) {
    StoreIdentity identity;
    return data_folder_read_secret(folder, DATA_KEY_FILE, identity.key, error) &&
           data_folder_read_secret(folder, DATA_SECRET_FILE, identity.daily_secret, error) &&
           store_move(folder, &identity, url, error);
}

bool admin_move_to(const AdminRequest *request, Error **error) {
    const char *folder = request->folder;
    const char *operand = request->operands[0];
    AUTO_FREE char *url =
        g_str_equal(operand, "-") ? url_file_read("-", error) : text_copy(operand);
    AUTO(FileLock) lock = url ? take_folder(folder, error) : NULL;
    if (!lock || !move(folder, url, error)) {
        error_prefix(error, "nothing was moved: ");
        return false;
    }
    AUTO(StoreReader) reader =
        data_folder_write_url(folder, url, error) ? store_reader_open(folder, url, error) : NULL;
    StoreTotals totals;
    if (!reader || !store_totals(reader, &totals, error)) {
        error_prefix(error, "the data has been moved, but then: ");
        return false;
    }
    cli_print("moved %" PRId64 " players and %" PRId64 " runs, with the server's key",
              totals.players, totals.runs);
    cli_print("set store.url on each server; " STORE_FILE_NAME " is whole, and no longer used");
    return true;
}
