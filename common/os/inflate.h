/* Unpacks deflated data whose size is known, so that it can expand no further. Any thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* True if all of `in` fills `out` exactly. A `wrapped` stream has a zlib or a gzip header. */
bool inflate_exactly(void *out, size_t out_size, const void *in, size_t in_size, bool wrapped);
