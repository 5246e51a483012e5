#include "os/poller.h"

#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

int poller_new(void) {
    return epoll_create1(EPOLL_CLOEXEC);
}

bool poller_add(int poller, int descriptor, void *tag) {
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = tag};
    return epoll_ctl(poller, EPOLL_CTL_ADD, descriptor, &event) == 0;
}

size_t poller_wait(int poller, void *tags[POLLER_BATCH], int limit_ms) {
    struct epoll_event events[POLLER_BATCH];
    int count = epoll_wait(poller, events, POLLER_BATCH, limit_ms);
    for (int i = 0; i < count; i++) {
        tags[i] = events[i].data.ptr;
    }
    return count > 0 ? (size_t)count : 0;
}

void poller_free(int poller) {
    if (poller >= 0) {
        close(poller);
    }
}

void poller_allow_most_descriptors(void) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}
