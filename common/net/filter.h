/* Has the system drop datagrams that ENet handles badly, before the sieve could see them. ENet
 * takes an empty one for the end of its input and a long one for an error, and stops reading at
 * either. A few hundred a second would leave the rest to pile up. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* From now on a UDP socket gets only datagrams of 1 to `max_size` bytes. On failure, errno says
 * why. */
bool filter_datagrams(int socket, uint32_t max_size);
