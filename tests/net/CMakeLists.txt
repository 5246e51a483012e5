gc_tests(LIBS gc_net)
target_link_options(test_net_new_address PRIVATE -Wl,--wrap=enet_socket_get_address)
