#include "os/socket.h"

#include <errno.h>
#include <glib.h>
#include <ifaddrs.h>
#include <linux/filter.h>
#include <net/if.h>
#include <netinet/in.h>
#include <netinet/udp.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

static bool turn_on(int socket, int level, int option) {
    const int yes = 1;
    return setsockopt(socket, level, option, &yes, sizeof yes) == 0;
}

static bool bind_to(int socket, uint32_t ip, uint16_t *port) {
    struct sockaddr_in name = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(ip)};
    socklen_t size = sizeof name;
    bool bound = bind(socket, (struct sockaddr *)&name, size) == 0 &&
                 getsockname(socket, (struct sockaddr *)&name, &size) == 0;
    *port = ntohs(name.sin_port);
    return bound;
}

static int keep_if(bool ready, int socket) {
    int cause = errno;
    socket_close(ready ? -1 : socket);
    errno = cause;
    return ready ? socket : -1;
}

int socket_listen_tcp(uint32_t ip, uint16_t *port) {
    int tcp = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    return keep_if(tcp >= 0 && turn_on(tcp, SOL_SOCKET, SO_REUSEADDR) && bind_to(tcp, ip, port) &&
                       listen(tcp, SOMAXCONN) == 0,
                   tcp);
}

int socket_open_wildcard(uint16_t *port) {
    int udp = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    /* The port is shared only after the bind, so a second server still finds it in use. */
    return keep_if(udp >= 0 && turn_on(udp, IPPROTO_IP, IP_PKTINFO) &&
                       bind_to(udp, INADDR_ANY, port) && turn_on(udp, SOL_SOCKET, SO_REUSEPORT),
                   udp);
}

bool socket_receive(int wildcard, void *data, size_t capacity, DatagramInfo *info) {
    struct sockaddr_in from = {0};
    struct in_pktinfo to;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof to)];
    struct msghdr message = {.msg_name = &from,
                             .msg_namelen = sizeof from,
                             .msg_iov = &(struct iovec){data, capacity},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    ssize_t size = recvmsg(wildcard, &message, 0);
    const struct cmsghdr *header = size >= 0 ? CMSG_FIRSTHDR(&message) : NULL;
    if (!header) {
        return false;
    }
    memcpy(&to, CMSG_DATA(header), sizeof to);
    *info = (DatagramInfo){.from_ip = ntohl(from.sin_addr.s_addr),
                           .to_ip = ntohl(to.ipi_spec_dst.s_addr),
                           .from_port = ntohs(from.sin_port),
                           .size = (size_t)size};
    return true;
}

bool socket_bind_beside(int socket, uint32_t ip, uint16_t port) {
    return turn_on(socket, SOL_SOCKET, SO_REUSEPORT) && bind_to(socket, ip, &port);
}

bool socket_limit_datagrams(int socket, uint32_t max_size) {
    const uint32_t header = sizeof(struct udphdr);
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, header, 0, 2),            /* empty: to the drop */
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, header + max_size, 1, 0), /* long: to the drop */
        BPF_STMT(BPF_RET | BPF_K, UINT32_MAX),                        /* keep all of it */
        BPF_STMT(BPF_RET | BPF_K, 0),                                 /* drop */
    };
    struct sock_fprog program = {.len = G_N_ELEMENTS(steps), .filter = steps};
    return setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &program, sizeof program) == 0;
}

void socket_close(int socket) {
    if (socket >= 0) {
        close(socket);
    }
}

bool socket_find_own_ip(uint32_t *ip) {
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

int poller_new(void) {
    return epoll_create1(EPOLL_CLOEXEC);
}

bool poller_add(int poller, int socket, void *tag) {
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = tag};
    return epoll_ctl(poller, EPOLL_CTL_ADD, socket, &event) == 0;
}

size_t poller_wait(int poller, void *tags[POLLER_BATCH], int limit_ms) {
    struct epoll_event events[POLLER_BATCH];
    int count = epoll_wait(poller, events, POLLER_BATCH, limit_ms);
    for (int i = 0; i < count; i++) {
        tags[i] = events[i].data.ptr;
    }
    return count > 0 ? (size_t)count : 0;
}

void socket_raise_limit(void) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}
