#include "proto/link.h"

void link_send(const Link *link, const Message *message) {
    uint8_t data[PROTO_MAX_MESSAGE];
    link->send(link->context, data, message_write(message, data));
}
