#include "os/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <ifaddrs.h>
#include <linux/filter.h>
#include <net/if.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <netinet/udp.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    TCP_UNSENT_BYTES = 16 << 10,
    TCP_UNREAD_BYTES = 64 << 10
};

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} SocketName;

static bool set_option(int socket, int level, int option, int value) {
    return setsockopt(socket, level, option, &value, sizeof value) == 0;
}

static bool turn_on(int socket, int level, int option) {
    return set_option(socket, level, option, 1);
}

static SocketName name_of(IpAddress ip, uint16_t port) {
    SocketName name = {.v6 = {.sin6_family = AF_INET6, .sin6_port = htons(port)}};
    if (ip_address_is_v4(ip)) {
        name.v4.sin_family = AF_INET;
        memcpy(&name.v4.sin_addr, ip.bytes + sizeof ip - sizeof(in_addr_t), sizeof(in_addr_t));
    } else {
        memcpy(&name.v6.sin6_addr, &ip, sizeof ip);
    }
    return name;
}

static bool bind_to(int socket, IpAddress ip, uint16_t *port) {
    SocketName name = name_of(ip, *port);
    socklen_t size = sizeof name;
    bool bound = bind(socket, &name.any, size) == 0 && getsockname(socket, &name.any, &size) == 0;
    *port = ntohs(name.v6.sin6_port); /* both kinds have it in the same place */
    return bound;
}

static int keep_if(bool ready, int socket) {
    int cause = errno;
    socket_close(ready ? -1 : socket);
    errno = cause;
    return ready ? socket : -1;
}

static int open_tcp(IpAddress ip) {
    return socket(ip_address_is_v4(ip) ? AF_INET : AF_INET6,
                  SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

int socket_listen_tcp(TcpAddress *address) {
    int tcp = open_tcp(address->ip);
    return keep_if(
        tcp >= 0 && turn_on(tcp, SOL_SOCKET, SO_REUSEADDR) &&
            (ip_address_is_v4(address->ip) || set_option(tcp, IPPROTO_IPV6, IPV6_V6ONLY, 0)) &&
            bind_to(tcp, address->ip, &address->port) && listen(tcp, SOMAXCONN) == 0,
        tcp);
}

int socket_connect_tcp(TcpAddress address) {
    int tcp = open_tcp(address.ip);
    SocketName name = name_of(address.ip, address.port);
    return keep_if(tcp >= 0 && (connect(tcp, &name.any, sizeof name) == 0 || errno == EINPROGRESS),
                   tcp);
}

void socket_keep_queues_short(int socket) {
    turn_on(socket, IPPROTO_TCP, TCP_NODELAY);
    set_option(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, TCP_UNSENT_BYTES);
    set_option(socket, SOL_SOCKET, SO_RCVBUF, TCP_UNREAD_BYTES);
}

static bool count_moved(ssize_t result, size_t *size) {
    *size = (size_t)MAX(result, 0);
    return result > 0 || errno == EAGAIN || errno == EINTR;
}

bool socket_read(int socket, void *data, size_t capacity, size_t *size) {
    errno = 0;
    return count_moved(recv(socket, data, capacity, MSG_DONTWAIT), size);
}

bool socket_write(int socket, const void *data, size_t size, size_t *written) {
    return count_moved(send(socket, data, size, MSG_DONTWAIT | MSG_NOSIGNAL), written);
}

void socket_end_writing(int socket) {
    shutdown(socket, SHUT_WR);
}

void socket_hang_up(int socket) {
    shutdown(socket, SHUT_RDWR);
}

IpAddress socket_name_ip(const void *name) {
    const struct sockaddr_in *v4 = name;
    const struct sockaddr_in6 *v6 = name;
    return v4->sin_family == AF_INET ? ip_address_from_bytes(&v4->sin_addr, sizeof v4->sin_addr)
                                     : ip_address_from_bytes(&v6->sin6_addr, sizeof v6->sin6_addr);
}

int socket_copy(int socket) {
    return fcntl(socket, F_DUPFD_CLOEXEC, 0);
}

int socket_open_wildcard(uint16_t *port) {
    int udp = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    /* The port is shared only after the bind, so a second server still finds it in use. */
    return keep_if(udp >= 0 && turn_on(udp, IPPROTO_IP, IP_PKTINFO) &&
                       bind_to(udp, ip_address_from_v4(INADDR_ANY), port) &&
                       turn_on(udp, SOL_SOCKET, SO_REUSEPORT),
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
    return turn_on(socket, SOL_SOCKET, SO_REUSEPORT) &&
           bind_to(socket, ip_address_from_v4(ip), &port);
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

void poller_watch_writing(int poller, int socket, void *tag, bool watch) {
    struct epoll_event event = {.events = EPOLLIN | (watch ? EPOLLOUT : 0), .data.ptr = tag};
    epoll_ctl(poller, EPOLL_CTL_MOD, socket, &event);
}

void poller_remove(int poller, int socket) {
    epoll_ctl(poller, EPOLL_CTL_DEL, socket, NULL);
}

size_t poller_wait(int poller, void *tags[POLLER_BATCH], int limit_ms) {
    struct epoll_event events[POLLER_BATCH];
    int count = epoll_wait(poller, events, POLLER_BATCH, limit_ms);
    for (int i = 0; i < count; i++) {
        tags[i] = events[i].data.ptr;
    }
    return count > 0 ? (size_t)count : 0;
}

size_t socket_raise_limit(void) {
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    struct rlimit most = {files.rlim_max, files.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &most) == 0 ? most.rlim_cur : files.rlim_cur;
}
