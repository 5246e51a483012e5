#include "host/listener.h"

#include <errno.h>
#include <glib.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

bool listener_resolve(NetAddress *address, const char *text, Error **error) {
    ServerName name;
    return server_name_parse(&name, text, error) && server_name_resolve(&name, address, error);
}

bool listener_open(Listener *listener, NetAddress address, const char *option, Error **error) {
    struct sockaddr_in name = {.sin_family = AF_INET,
                               .sin_port = htons(address.port),
                               .sin_addr.s_addr = htonl(address.ip)};
    socklen_t size = sizeof name;
    const int yes = 1;
    int fd = listener->socket = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
        bind(fd, (struct sockaddr *)&name, size) != 0 || listen(fd, SOMAXCONN) != 0 ||
        getsockname(fd, (struct sockaddr *)&name, &size) != 0) {
        const char *cause = g_strerror(errno);
        char text[NET_ADDRESS_TEXT_SIZE];
        return error_set(error, ERROR_NETWORK,
                         "cannot listen on %s (TCP): %s; choose another address with %s",
                         net_address_format(text, address), cause, option);
    }
    listener->address = (NetAddress){address.ip, ntohs(name.sin_port)};
    return true;
}

void listener_close(Listener *listener) {
    if (listener->socket >= 0) {
        close(listener->socket);
        listener->socket = -1;
    }
}

const char *listener_format(char text[NET_ADDRESS_TEXT_SIZE], const Listener *listener) {
    return listener->socket >= 0 ? net_address_format(text, listener->address) : "off";
}
