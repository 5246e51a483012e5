#include "host/tcp_listener.h"

#include "os/socket.h"

#include <errno.h>
#include <glib.h>

bool tcp_listener_open(TcpListener *listener, NetAddress address, const char *option,
                       Error **error) {
    listener->address = address;
    listener->socket = socket_listen_tcp(address.ip, &listener->address.port);
    if (listener->socket < 0) {
        const char *cause = g_strerror(errno);
        char text[NET_ADDRESS_TEXT_SIZE];
        return error_set(error, ERROR_NETWORK,
                         "cannot listen on %s (TCP): %s; choose another address with %s",
                         net_address_format(text, address), cause, option);
    }
    return true;
}

void tcp_listener_close(TcpListener *listener) {
    socket_close(listener->socket);
    listener->socket = -1;
}

const char *tcp_listener_format(char text[NET_ADDRESS_TEXT_SIZE], const TcpListener *listener) {
    return listener->socket >= 0 ? net_address_format(text, listener->address) : "off";
}
