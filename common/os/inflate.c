#include "os/inflate.h"

#define ZLIB_CONST
#include <zlib.h>

bool inflate_exactly(void *out, size_t out_size, const void *in, size_t in_size, bool wrapped) {
    const int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream = {in, (uInt)in_size, .next_out = out, .avail_out = (uInt)out_size};
    bool ended = inflateInit2(&stream, wrapped ? zlib_or_gzip : -MAX_WBITS) == Z_OK &&
                 inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return ended && stream.avail_in == 0 && stream.avail_out == 0;
}
