#include "os/host_names.h"

#include <netdb.h>
#include <netinet/in.h>

size_t host_name_find_ips(const char *host, uint32_t *ips, size_t capacity) {
    struct addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    if (getaddrinfo(host, NULL, &hints, &found) != 0) {
        return 0;
    }
    size_t count = 0;
    for (const struct addrinfo *at = found; at && count < capacity; at = at->ai_next) {
        ips[count++] = ntohl(((const struct sockaddr_in *)at->ai_addr)->sin_addr.s_addr);
    }
    freeaddrinfo(found);
    return count;
}
