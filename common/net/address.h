/* Where a server is: as people type it, and as the network knows it. The game's UDP port is
 * IPv4 only, as ENet is. */
#pragma once

#include "net/keys.h"
#include "os/ip_address.h"

enum {
    NET_IP_ANY = 0,
    NET_IP_LOOPBACK = 0x7f000001,
    NET_ADDRESS_TEXT_SIZE = sizeof "255.255.255.255:65535",
    TCP_ADDRESS_TEXT_SIZE = sizeof "[ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255]:65535",
    NET_HOST_SIZE = 254
};

typedef struct {
    uint32_t ip; /* in host byte order: 127.0.0.1 is 0x7f000001 */
    uint16_t port;
} NetAddress;

typedef struct {
    NetAddress items[16];
    size_t count;
} NetAddresses;

/* HOST, HOST:PORT, and either with #FINGERPRINT. */
typedef struct {
    char host[NET_HOST_SIZE]; /* in lower case */
    uint16_t port;            /* PROTO_DEFAULT_PORT if none was given */
    bool has_fingerprint;
    Fingerprint fingerprint;
} ServerName;

bool server_name_parse(ServerName *name, const char *text, Error **error);
/* HOST:PORT. Free with g_free(). */
char *server_name_format(const ServerName *name);
/* These may wait for DNS. One name may lead to several servers; the second gives the first. */
bool server_name_resolve_all(const ServerName *name, NetAddresses *addresses, Error **error);
bool server_name_resolve(const ServerName *name, NetAddress *address, Error **error);

/* Returns `text`. */
const char *net_address_format(char text[NET_ADDRESS_TEXT_SIZE], NetAddress address);

/* These take what server_name_parse() does, or [IPV6] with or without :PORT. */
bool tcp_address_check(const char *text, Error **error);
/* May wait for DNS. */
bool tcp_address_resolve(TcpAddress *address, const char *text, Error **error);
/* Returns `text`. */
const char *tcp_address_format(char text[TCP_ADDRESS_TEXT_SIZE], TcpAddress address);
