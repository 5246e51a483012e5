/* A TCP socket for HTTP. It is bound before the data folder is touched, so that a port in use stops
 * the start with nothing changed. */
#pragma once

#include "net/address.h"

typedef struct {
    int socket;         /* non-blocking; -1 if it is off */
    NetAddress address; /* with the port that it really has */
} TcpListener;

/* `option` is how to choose another address, for the error. */
bool tcp_listener_open(TcpListener *listener, NetAddress address, const char *option,
                       Error **error);
void tcp_listener_close(TcpListener *listener);

/* ADDR:PORT, or "off". */
const char *tcp_listener_format(char text[NET_ADDRESS_TEXT_SIZE], const TcpListener *listener);
