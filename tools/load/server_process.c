#include "load/server_process.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

enum {
    START_PATIENCE_MS = 600000 /* a benchmark's database may take long to open */
};

ServerProcess server_process_start(const char *data, uint16_t port, const char *const *settings) {
    AUTO_FREE char *listen = g_strdup_printf("127.0.0.1:%u", port);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, SERVER_PROGRAM, "--solo", "--data", data, "--listen", listen,
                            NULL);
    for (size_t i = 0; settings && settings[i]; i++) {
        g_strv_builder_add_many(builder, "--set", settings[i], NULL);
    }
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    ServerProcess server = {.child = child_start((const char *const *)argv, NULL, NULL)};
    AUTO_FREE char *line = server.child ? child_read_line(server.child, START_PATIENCE_MS) : NULL;
    ServerName name;
    if (!line ||
        sscanf(line, "ready game=%21s http=127.0.0.1:%5s", server.text, server.web_port) != 2 ||
        !server_name_parse(&name, server.text, NULL) ||
        !server_name_resolve(&name, &server.address, NULL)) {
        g_error("the server did not start");
    }
    g_snprintf(server.socket_url, sizeof server.socket_url, "ws://127.0.0.1:%s/socket",
               server.web_port);
    server.pid = child_pid(server.child);
    return server;
}

double server_process_peak_mb(const ServerProcess *server) {
    AUTO_FREE char *path = g_strdup_printf("/proc/%d/status", server->pid);
    AUTO_FREE char *status = NULL;
    const char *line =
        g_file_get_contents(path, &status, NULL, NULL) ? strstr(status, "VmHWM:") : NULL;
    if (!line) {
        g_error("the server is gone");
    }
    return g_ascii_strtod(line + strlen("VmHWM:"), NULL) * 1024 / 1e6;
}

void server_process_stop(ServerProcess *server, int signal) {
    child_signal(server->child, signal);
    if (!child_end(server->child) && signal != SIGKILL) {
        g_error("the server ended badly");
    }
}
