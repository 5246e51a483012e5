/* Every message, from either side. What is read must be written again, and read back the same. */
#include "fuzz.h"
#include "proto/message.h"

#include <assert.h>
#include <string.h>

static void check_code(const char *typed) {
    char code[DEVICE_CODE_SIZE];
    char again[DEVICE_CODE_SIZE];
    size_t letters = device_code_parse(code, typed, NULL);
    assert(!letters ||
           (device_code_parse(again, code, NULL) == letters && strcmp(again, code) == 0));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Message message;
    MessageLists lists;
    uint8_t written[PROTO_MAX_MESSAGE];
    if (message_read_from_client(&message, data, size)) {
        assert(message_write(&message, written) == size && memcmp(written, data, size) == 0);
        if (message.type == MSG_DEVICE_ACTION) {
            check_code(message.device_action.code);
        }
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
