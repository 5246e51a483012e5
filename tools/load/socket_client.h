/* A player's end of a WebSocket, without TLS. It is used as net/client.h is. */
#pragma once

#include "net/client.h"

typedef struct {
    TcpAddress address;
    char host[NET_HOST_SIZE + sizeof ":65535"]; /* for the Host header */
    char path[256];
} SocketUrl;

/* Takes ws://HOST[:PORT]/PATH. May wait for DNS. */
bool socket_url_resolve(SocketUrl *url, const char *text, Error **error);

typedef struct SocketClient SocketClient;

/* Borrows the URL. It ignores the config's `address` and `expected`. */
SocketClient *socket_client_new(const SocketUrl *url, const NetClientConfig *config, int64_t now_ms,
                                Error **error);
/* Reads only if told that the socket is readable, or has failed. */
NetClientState socket_client_receive(SocketClient *client, bool is_readable, int64_t now_ms);
Link socket_client_link(SocketClient *client);
void socket_client_flush(SocketClient *client);

int socket_client_socket(const SocketClient *client);
int socket_client_wait_ms(const SocketClient *client);
const char *socket_client_problem(const SocketClient *client);

void socket_client_free(SocketClient *client);
