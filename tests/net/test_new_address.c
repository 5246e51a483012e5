/* A machine that moves to another network. The linker sends each look at a socket's own address
 * through this file. */
#include "loopback.h"

#include <enet/enet.h>

static ENetSocket socket_on_old_network = ENET_SOCKET_NULL;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
int __real_enet_socket_get_address(ENetSocket socket, ENetAddress *address);
int __wrap_enet_socket_get_address(ENetSocket socket, ENetAddress *address);

int __wrap_enet_socket_get_address(ENetSocket socket, ENetAddress *address) {
    int result = __real_enet_socket_get_address(socket, address);
    address->host += socket == socket_on_old_network;
    return result;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void silence_is_sat_out_unless_the_machine_has_a_new_address(void **state) {
    Loopback *net = *state;
    loopback_start(net);
    assert_int_equal(loopback_connect(net, 0, NULL), NET_OPEN);
    NetClient *client = net->clients[0];
    int64_t now_ms = loopback_now_ms(net); /* the server is not served from here on */
    assert_int_equal(net_client_receive(client, now_ms), NET_OPEN);
    assert_int_equal(net_client_receive(client, now_ms + 5000), NET_OPEN);

    socket_on_old_network = net_client_socket(client);
    assert_int_equal(net_client_receive(client, now_ms + 8000), NET_CLOSED);
    assert_contains(net_client_problem(client), "old address");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LOOPBACK_TEST(silence_is_sat_out_unless_the_machine_has_a_new_address)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
