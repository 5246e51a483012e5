/* A TCP socket for HTTP. It is bound before the data folder is touched, so that a port in use stops
 * the start with nothing changed. */
#pragma once

#include "net/address.h"

typedef struct {
    int socket;         /* non-blocking; -1 if it is off */
    NetAddress address; /* with the port that it really has */
} Listener;

/* Reads ADDR:PORT. May wait for DNS. */
bool listener_resolve(NetAddress *address, const char *text, Error **error);

/* `option` is how to choose another address, for the error. */
bool listener_open(Listener *listener, NetAddress address, const char *option, Error **error);
void listener_close(Listener *listener);

/* ADDR:PORT, or "off". */
const char *listener_format(char text[NET_ADDRESS_TEXT_SIZE], const Listener *listener);
