/* Any bytes after "PROXY ", from a trusted proxy: a header is a line within its datagram, and never
 * makes a player local. */
#include "fuzz.h"

#include "net/proxied.h"

#include <glib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const NetAddress proxy = {.ip = 0x0a000001, .port = 50000};
    AUTO(ProxiedClients) clients = proxied_new();
    proxied_trust(clients, &(IpNetwork){.bits = 0}, 1);
    g_autoptr(GString) datagram = g_string_new("PROXY ");
    g_string_append_len(datagram, (const char *)data, (gssize)size);
    size_t taken = proxied_take_header(clients, proxy, (uint8_t *)datagram->str, datagram->len);
    g_assert_true(taken == 0 || (taken <= datagram->len && datagram->str[taken - 1] == '\n'));
    g_assert_false(ip_address_is_loopback(proxied_find(clients, proxy)));
    return 0;
}
