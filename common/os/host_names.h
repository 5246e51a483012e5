/* The system's look-up of names, which may wait for DNS. Any thread. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Gives IPv4 addresses in host byte order, the system's favourite first, and returns how many. */
size_t host_name_find_ips(const char *host, uint32_t *ips, size_t capacity);
