#include "base/macros.h"
#include "net/filter.h"

#include <glib.h>
#include <linux/filter.h>
#include <netinet/udp.h>
#include <sys/socket.h>

bool filter_datagrams(int socket, uint32_t max_size) {
    const uint32_t header = sizeof(struct udphdr);
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, header, 0, 2),            /* empty: to the drop */
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, header + max_size, 1, 0), /* long: to the drop */
        BPF_STMT(BPF_RET | BPF_K, UINT32_MAX),                        /* keep all of it */
        BPF_STMT(BPF_RET | BPF_K, 0),                                 /* drop */
    };
    struct sock_fprog program = {.len = COUNT_OF(steps), .filter = steps};
    return setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &program, sizeof program) == 0;
}
