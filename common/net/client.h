/* A client's end of the network: one connection, from the probe to its end.
 *
 * Nothing here waits. Call net_client_receive() when the socket is readable,
 * and at least every net_client_wait_ms(). Times are monotonic milliseconds. One thread. */
#pragma once

#include "net/address.h"
#include "proto/link.h"

typedef struct {
    NetAddress address;
    Identity identity;
    const Fingerprint *expected; /* or NULL to accept any key; copied */
    void *context;
    /* Called from net_client_receive(). It may send. False ends the connection as malformed. */
    bool (*received)(void *context, const uint8_t *data, size_t size);
} NetClientConfig;

typedef enum {
    NET_CONNECTING,
    NET_OPEN,
    NET_WRONG_KEY, /* the server showed another key than expected, and was told nothing */
    NET_CLOSED,
} NetClientState;

typedef struct NetClient NetClient;

NetClient *net_client_new(const NetClientConfig *config, int64_t now_ms, Error **error);

NetClientState net_client_receive(NetClient *client, int64_t now_ms);
/* To send on, from NET_OPEN. What is sent waits for the flush. */
Link net_client_link(NetClient *client);
void net_client_flush(NetClient *client);

int net_client_socket(const NetClient *client);
int net_client_wait_ms(const NetClient *client);

/* Of the key that the server showed, from NET_OPEN or NET_WRONG_KEY on. */
Fingerprint net_client_fingerprint(const NetClient *client);
unsigned net_client_round_trip_ms(const NetClient *client);
/* Why it is NET_CLOSED, as words to follow the server's address: "does not answer". */
const char *net_client_problem(const NetClient *client);

/* Sends what is pending once, and tells the server. */
void net_client_free(NetClient *client);
DEFINE_AUTO(NetClient, net_client_free)
