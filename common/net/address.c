#include "net/address.h"

#include "base/number.h"
#include "proto/bounds.h"

#include <enet/enet.h>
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

bool server_name_resolve(const ServerName *name, NetAddress *address, Error **error) {
    ENetAddress found = {0};
    if (enet_address_set_host_ip(&found, name->host) != 0 &&
        enet_address_set_host(&found, name->host) != 0) {
        return error_set(error, ERROR_NETWORK,
                         "cannot find %s; check the spelling and your connection", name->host);
    }
    *address = (NetAddress){.ip = ENET_NET_TO_HOST_32(found.host), .port = name->port};
    return true;
}

const char *net_address_format(char text[NET_ADDRESS_TEXT_SIZE], NetAddress address) {
    uint32_t ip = address.ip;
    g_snprintf(text, NET_ADDRESS_TEXT_SIZE, "%u.%u.%u.%u:%u", ip >> 24, ip >> 16 & 255,
               ip >> 8 & 255, ip & 255, address.port);
    return text;
}
