/* What the network code needs of sockets beyond what ENet offers. An `ip` is IPv4, in host byte
 * order. On failure, errno says why. Any thread. */
#pragma once

#include "os/ip_address.h"

enum {
    POLLER_BATCH = 256
};

typedef struct {
    uint32_t from_ip, to_ip;
    uint16_t from_port;
    size_t size;
} DatagramInfo;

/* A non-blocking TCP socket that listens, or -1. Port 0 picks a free one, and is changed to it. The
 * address :: takes IPv4 too. */
int socket_listen_tcp(TcpAddress *address);
/* A non-blocking TCP socket that has begun to connect, or -1. */
int socket_connect_tcp(TcpAddress address);
/* Has a TCP socket send at once, and hold little in either direction. What waits to be sent then
 * stays where its owner can count it, and urgent messages do not queue behind megabytes. */
void socket_keep_queues_short(int socket);
/* These move what they can without waiting, which may be nothing. False once the connection has
 * ended; errno is then 0 if the other end closed it. */
bool socket_read(int socket, void *data, size_t capacity, size_t *size);
bool socket_write(int socket, const void *data, size_t size, size_t *written);
void socket_end_writing(int socket);
/* Ends both directions, and leaves the descriptor open. */
void socket_hang_up(int socket);
/* `name` is a struct sockaddr of either version. */
IpAddress socket_name_ip(const void *name);
/* Another descriptor for the same socket, or -1. */
int socket_copy(int socket);

/* A non-blocking UDP socket on every address of this machine, or -1. The port is as above. Nobody
 * else can have it, except through socket_bind_beside(). */
int socket_open_wildcard(uint16_t *port);
/* Takes the next datagram from that socket, cut to `capacity`. False if there is none. */
bool socket_receive(int wildcard, void *data, size_t capacity, DatagramInfo *info);
/* Binds a UDP socket to one address at a wildcard socket's port. It then gets all that comes to
 * that address. */
bool socket_bind_beside(int socket, uint32_t ip, uint16_t port);

/* From now on a UDP socket gets only datagrams of 1 to `max_size` bytes. */
bool socket_limit_datagrams(int socket, uint32_t max_size);

/* A socket or a poller. Ignores -1. */
void socket_close(int socket);

/* This machine's address on its network, for others to join by. False if it has none. */
bool socket_find_own_ip(uint32_t *ip);
/* Raises this process's limit on open descriptors as far as it may, and returns it. */
size_t socket_raise_limit(void);

/* A descriptor that is readable while any socket that it watches is, or -1. */
int poller_new(void);
/* Watches a socket until that is closed. */
bool poller_add(int poller, int socket, void *tag);
/* Has one that was added count as ready while it can be written to as well, or no longer. */
void poller_watch_writing(int poller, int socket, void *tag, bool watch);
/* Needed before closing a descriptor that may have a copy. */
void poller_remove(int poller, int socket);
/* Gives the tags of those that are ready, and returns how many. */
size_t poller_wait(int poller, void *tags[POLLER_BATCH], int limit_ms);
