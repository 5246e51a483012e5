#include "net/address.h"

#include "base/macros.h"
#include "base/number.h"
#include "os/host_names.h"
#include "proto/bounds.h"

#include <glib.h>
#include <string.h>

static bool parse_host(ServerName *name, const char *host) {
    AUTO_FREE char *ascii = g_utf8_validate(host, -1, NULL) ? g_hostname_to_ascii(host) : NULL;
    return ascii && ascii[0] && ascii[strspn(ascii, G_CSET_a_2_z G_CSET_DIGITS ".-_")] == '\0' &&
           g_strlcpy(name->host, ascii, sizeof name->host) < sizeof name->host;
}

/* Ends the text at a mark, and returns what followed it, or NULL. */
static char *cut_at(char *text, char mark) {
    char *found = strchr(text, mark);
    if (found) {
        *found++ = '\0';
    }
    return found;
}

bool server_name_parse(ServerName *name, const char *text, Error **error) {
    AUTO_FREE char *host = g_strstrip(g_strdup(text));
    const char *fingerprint = cut_at(host, '#');
    const char *port = cut_at(host, ':');
    *name = (ServerName){.has_fingerprint = fingerprint != NULL};
    guint64 number = PROTO_DEFAULT_PORT;
    const char *problem = NULL;
    if (port && strchr(port, ':')) {
        problem = "IPv6 is not supported, so give a name or an IPv4 address";
    } else if (!parse_host(name, host)) {
        problem = "expected HOST, HOST:PORT or HOST:PORT#FINGERPRINT";
    } else if (port && !number_parse(port, 0, UINT16_MAX, &number)) {
        problem = "the port must be a number up to 65535";
    } else if (fingerprint && !fingerprint_parse(&name->fingerprint, fingerprint)) {
        problem = "the fingerprint after # must be 32 hex digits";
    }
    name->port = (uint16_t)number;
    return !problem ||
           error_set(error, ERROR_USAGE, "'%s' is not a server's address: %s", text, problem);
}

char *server_name_format(const ServerName *name) {
    return g_strdup_printf("%s:%u", name->host, name->port);
}

bool server_name_resolve_all(const ServerName *name, NetAddresses *addresses, Error **error) {
    uint32_t ips[COUNT_OF(addresses->items)];
    addresses->count = host_name_find_ips(name->host, ips, COUNT_OF(ips));
    for (size_t i = 0; i < addresses->count; i++) {
        addresses->items[i] = (NetAddress){.ip = ips[i], .port = name->port};
    }
    return addresses->count > 0 ||
           error_set(error, ERROR_NETWORK, "cannot find %s; check the spelling and your connection",
                     name->host);
}

bool server_name_resolve(const ServerName *name, NetAddress *address, Error **error) {
    NetAddresses all = {0};
    bool is_found = server_name_resolve_all(name, &all, error);
    *address = all.items[0];
    return is_found;
}

const char *net_address_format(char text[NET_ADDRESS_TEXT_SIZE], NetAddress address) {
    uint32_t ip = address.ip;
    g_snprintf(text, NET_ADDRESS_TEXT_SIZE, "%u.%u.%u.%u:%u", ip >> 24, ip >> 16 & 255,
               ip >> 8 & 255, ip & 255, address.port);
    return text;
}

static bool parse_bracketed(TcpAddress *address, const char *text, Error **error) {
    AUTO_FREE char *ip = g_strdup(text + 1);
    const char *rest = cut_at(ip, ']');
    guint64 port = PROTO_DEFAULT_PORT;
    bool valid = *text == '[' && rest && ip_address_parse(&address->ip, ip) &&
                 (!*rest || (*rest == ':' && number_parse(rest + 1, 0, UINT16_MAX, &port)));
    address->port = (uint16_t)port;
    return valid ||
           error_set(error, ERROR_USAGE, "'%s' is not an IPv6 address such as [::]:24816", text);
}

/* So that it is not told that IPv6 is unsupported, an address that lacks its brackets counts too.
 */
static bool looks_like_v6(const char *text) {
    return *text == '[' || strchr(text, ':') != strrchr(text, ':');
}

bool tcp_address_check(const char *text, Error **error) {
    return looks_like_v6(text) ? parse_bracketed(&(TcpAddress){0}, text, error)
                               : server_name_parse(&(ServerName){0}, text, error);
}

bool tcp_address_resolve(TcpAddress *address, const char *text, Error **error) {
    if (looks_like_v6(text)) {
        return parse_bracketed(address, text, error);
    }
    ServerName name;
    NetAddress found = {0};
    bool resolved =
        server_name_parse(&name, text, error) && server_name_resolve(&name, &found, error);
    *address = (TcpAddress){ip_address_from_v4(found.ip), found.port};
    return resolved;
}

const char *tcp_address_format(char text[TCP_ADDRESS_TEXT_SIZE], TcpAddress address) {
    AUTO_FREE char *ip = ip_address_format(address.ip);
    g_snprintf(text, TCP_ADDRESS_TEXT_SIZE, ip_address_is_v4(address.ip) ? "%s:%u" : "[%s]:%u", ip,
               address.port);
    return text;
}
