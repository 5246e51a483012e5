#include "net/address.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

bool net_ip_of_this_machine(uint32_t *ip) {
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0) {
        return false;
    }
    bool found = false;
    for (const struct ifaddrs *at = interfaces; at && !found; at = at->ifa_next) {
        found = at->ifa_addr && at->ifa_addr->sa_family == AF_INET &&
                (at->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
        if (found) {
            *ip = ntohl(((const struct sockaddr_in *)at->ifa_addr)->sin_addr.s_addr);
        }
    }
    freeifaddrs(interfaces);
    return found;
}
