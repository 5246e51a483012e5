#include "core/limits/ip_address.h"

#include "base/text.h"

#include <arpa/inet.h>
#include <string.h>

static const uint8_t v4_prefix[12] = {[10] = 0xff, [11] = 0xff};

static const uint8_t *v4_part(const IpAddress *address) {
    bool is_v4 = memcmp(address->bytes, v4_prefix, sizeof v4_prefix) == 0;
    return is_v4 ? address->bytes + sizeof v4_prefix : NULL;
}

IpAddress ip_address_from_v4(uint32_t ip) {
    IpAddress address;
    memcpy(address.bytes, v4_prefix, sizeof v4_prefix);
    memcpy(address.bytes + sizeof v4_prefix, &(uint32_t){htonl(ip)}, sizeof ip);
    return address;
}

bool ip_address_is_loopback(IpAddress address) {
    const uint8_t *v4 = v4_part(&address);
    return v4 ? v4[0] == IN_LOOPBACKNET : memcmp(&address, &in6addr_loopback, sizeof address) == 0;
}

size_t ip_address_subscriber_size(IpAddress address) {
    return v4_part(&address) ? sizeof address : sizeof address / 2;
}

char *ip_address_format(IpAddress address) {
    const uint8_t *v4 = v4_part(&address);
    char text[INET6_ADDRSTRLEN];
    inet_ntop(v4 ? AF_INET : AF_INET6, v4 ? v4 : address.bytes, text, sizeof text);
    return text_copy(text);
}
