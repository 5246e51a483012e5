#include "load/server_process.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void read_address(ServerProcess *server, int output) {
    FILE *stream = fdopen(output, "r");
    ServerName name;
    if (fscanf(stream, "ready game=%21s http=127.0.0.1:%5s", server->text, server->web_port) != 2 ||
        !server_name_parse(&name, server->text, NULL) ||
        !server_name_resolve(&name, &server->address, NULL)) {
        g_error("the server did not start");
    }
    fclose(stream);
}

ServerProcess server_process_start(const char *data, uint16_t port, const char *const *settings) {
    AUTO_FREE char *listen = g_strdup_printf("127.0.0.1:%u", port);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, SERVER_PROGRAM, "--solo", "--data", data, "--listen", listen,
                            NULL);
    for (size_t i = 0; settings && settings[i]; i++) {
        g_strv_builder_add_many(builder, "--set", settings[i], NULL);
    }
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    ServerProcess server = {0};
    int output = -1;
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async_with_pipes(NULL, argv, NULL,
                                  G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES, NULL, NULL,
                                  &server.pid, &server.input, &output, NULL, &error)) {
        g_error("%s", error->message);
    }
    read_address(&server, output);
    return server;
}

double server_process_cpu_seconds(const ServerProcess *server) {
    clockid_t clock = 0;
    struct timespec used = {0};
    if (clock_getcpuclockid(server->pid, &clock) != 0 || clock_gettime(clock, &used) != 0) {
        g_error("the server is gone");
    }
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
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
    int status = 0;
    kill(server->pid, signal);
    waitpid(server->pid, &status, 0);
    close(server->input);
    if (signal != SIGKILL && status != 0) {
        g_error("the server ended badly, with status %d", status);
    }
}
