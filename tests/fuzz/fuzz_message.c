/* Every message, from either side. What is read must be written again, and read back the same. */
#include "fuzz.h"
#include "proto/message.h"

#include <assert.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Message message;
    MessageLists lists;
    uint8_t written[PROTO_MAX_MESSAGE];
    if (message_read_from_client(&message, data, size)) {
        assert(message_write(&message, written) == size && memcmp(written, data, size) == 0);
    }
    /* Cleaning a server's text can make it three times as long, and changes it only once. */
    if (message_read_from_server(&message, &lists, data, size) && size <= PROTO_MAX_MESSAGE / 3) {
        uint8_t again[PROTO_MAX_MESSAGE];
        size_t length = message_write(&message, written);
        assert(message_read_from_server(&message, &lists, written, length));
        assert(message_write(&message, again) == length && memcmp(again, written, length) == 0);
    }
    return 0;
}
