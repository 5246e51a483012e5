#include "os/child.h"

#include "os/file.h"
#include "os/glib_error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_LINE = 4096,
    END_PATIENCE_MS = 5000
};

struct Child {
    GPid pid;
    int input, output;
};

char *child_program_beside_us(const char *name) {
    AUTO_FREE char *own = g_file_read_link("/proc/self/exe", NULL);
    AUTO_FREE char *folder = own ? g_path_get_dirname(own) : NULL;
    return folder ? g_build_filename(folder, name, NULL) : text_copy(name);
}

Child *child_start(const char *const *argv, const char *log_path, Error **error) {
    int log = log_path ? open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, FILE_MODE_PRIVATE)
                       : fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    if (log < 0) {
        return error_null(error, ERROR_IO, "cannot write %s: %s",
                          log_path ? log_path : "standard error", g_strerror(errno));
    }
    Child child;
    GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH | G_SPAWN_CLOEXEC_PIPES;
    GError *cause = NULL;
    bool started = g_spawn_async_with_pipes_and_fds(NULL, argv, NULL, flags, NULL, NULL, -1, -1,
                                                    log, NULL, NULL, 0, &child.pid, &child.input,
                                                    &child.output, NULL, &cause);
    error_from_glib(error, &cause);
    close(log);
    return started ? memory_copy(&child, sizeof child) : NULL;
}

int child_pid(const Child *child) {
    return child->pid;
}

void child_signal(const Child *child, int signal) {
    kill(child->pid, signal);
}

/* Gives 1, or 0 at the end of the output, or -1 if nothing comes in time. */
static ssize_t read_byte(const Child *child, char *byte, int patience_ms) {
    struct pollfd output = {.fd = child->output, .events = POLLIN};
    return TEMP_FAILURE_RETRY(poll(&output, 1, patience_ms)) == 1 ? read(child->output, byte, 1)
                                                                  : -1;
}

char *child_read_line(Child *child, int patience_ms) {
    char line[MAX_LINE];
    for (size_t size = 0; size < sizeof line && read_byte(child, &line[size], patience_ms) == 1;
         size++) {
        if (line[size] == '\n') {
            return g_strndup(line, size);
        }
    }
    return NULL;
}

bool child_end(Child *child) {
    close(child->input);
    char byte = 0;
    ssize_t got = 1;
    while (got == 1) {
        got = read_byte(child, &byte, END_PATIENCE_MS);
    }
    if (got < 0) {
        kill(child->pid, SIGKILL);
    }
    int status = -1;
    TEMP_FAILURE_RETRY(waitpid(child->pid, &status, 0));
    close(child->output);
    free(child);
    return status == 0;
}
