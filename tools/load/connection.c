#include "load/connection.h"

#include <string.h>

bool load_target_resolve(LoadTarget *target, const char *text, Error **error) {
    *target = (LoadTarget){.text = text, .is_socket = strstr(text, "://") != NULL};
    return target->is_socket ? socket_url_resolve(&target->url, text, error)
                             : server_name_parse(&target->name, text, error) &&
                                   server_name_resolve(&target->name, &target->address, error);
}

int load_connection_open(LoadConnection *connection, const LoadTarget *target,
                         NetClientConfig config, int64_t now_ms, Error **error) {
    if (target->is_socket) {
        connection->socket = socket_client_new(&target->url, &config, now_ms, error);
        return connection->socket ? socket_client_socket(connection->socket) : -1;
    }
    config.address = target->address;
    config.expected = target->name.has_fingerprint ? &target->name.fingerprint : NULL;
    connection->udp = net_client_new(&config, now_ms, error);
    return connection->udp ? net_client_socket(connection->udp) : -1;
}

bool load_connection_is_open(const LoadConnection *connection) {
    return connection->udp || connection->socket;
}

NetClientState load_connection_receive(LoadConnection *connection, bool is_readable,
                                       int64_t now_ms) {
    return connection->udp ? net_client_receive(connection->udp, now_ms)
                           : socket_client_receive(connection->socket, is_readable, now_ms);
}

Link load_connection_link(LoadConnection *connection) {
    return connection->udp ? net_client_link(connection->udp)
                           : socket_client_link(connection->socket);
}

int load_connection_flush(LoadConnection *connection) {
    if (connection->udp) {
        net_client_flush(connection->udp);
        return net_client_wait_ms(connection->udp);
    }
    socket_client_flush(connection->socket);
    return socket_client_wait_ms(connection->socket);
}

const char *load_connection_problem(const LoadConnection *connection) {
    const char *problem = connection->udp ? net_client_problem(connection->udp)
                                          : socket_client_problem(connection->socket);
    return problem ? problem : "shows another key than the one given";
}

void load_connection_close(LoadConnection *connection) {
    RELEASE(connection->udp, net_client_free);
    RELEASE(connection->socket, socket_client_free);
}
