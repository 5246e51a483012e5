#include "os/ip_address.h"

#include "base/number.h"
#include "base/text.h"

#include <arpa/inet.h>
#include <string.h>

static const uint8_t v4_prefix[12] = {[10] = 0xff, [11] = 0xff};

static const uint8_t *v4_part(const IpAddress *address) {
    bool is_v4 = memcmp(address->bytes, v4_prefix, sizeof v4_prefix) == 0;
    return is_v4 ? address->bytes + sizeof v4_prefix : NULL;
}

IpAddress ip_address_from_bytes(const void *bytes, size_t size) {
    IpAddress address = {0};
    memcpy(address.bytes, v4_prefix, sizeof v4_prefix);
    memcpy(address.bytes + sizeof address - size, bytes, size);
    return address;
}

IpAddress ip_address_from_v4(uint32_t ip) {
    return ip_address_from_bytes(&(uint32_t){htonl(ip)}, sizeof ip);
}

bool ip_address_parse(IpAddress *address, const char *text) {
    *address = ip_address_from_v4(0);
    return inet_pton(AF_INET, text, address->bytes + sizeof v4_prefix) == 1 ||
           inet_pton(AF_INET6, text, address->bytes) == 1;
}

bool ip_address_is_v4(IpAddress address) {
    return v4_part(&address) != NULL;
}

bool ip_address_is_any(IpAddress address) {
    const uint8_t *v4 = v4_part(&address);
    return memcmp(v4 ? v4 : address.bytes, &in6addr_any, v4 ? sizeof(in_addr_t) : sizeof address) ==
           0;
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

static bool starts_at(IpNetwork network, IpAddress address) {
    for (unsigned bit = network.bits; bit < 8 * sizeof address; bit++) {
        address.bytes[bit / 8] &= (uint8_t) ~(0x80U >> bit % 8);
    }
    return memcmp(&address, &network.first, sizeof address) == 0;
}

bool ip_network_parse(IpNetwork *network, const char *text) {
    const char *slash = strchr(text, '/');
    AUTO_FREE char *first = text_format("%.*s", (int)strcspn(text, "/"), text);
    unsigned skipped = strchr(first, ':') ? 0 : 8 * sizeof v4_prefix;
    uint64_t bits = 8 * sizeof(IpAddress) - skipped;
    bool has_bits = !slash || number_parse(slash + 1, 0, bits, &bits);
    network->bits = skipped + (unsigned)bits;
    return has_bits && ip_address_parse(&network->first, first) &&
           starts_at(*network, network->first);
}

bool ip_network_holds(IpNetwork network, IpAddress address) {
    return ip_address_is_v4(network.first) == ip_address_is_v4(address) &&
           starts_at(network, address);
}
