/* The codes that let a newcomer into a private server. They are spelt as device.h's are. */
#pragma once

#include "proto/device.h"

enum {
    INVITE_CODE_LETTERS = 16 /* 80 bits, so that guessing needs no limit of its own */
};

#define INVITE_QUERY "invite="
/* The reason of MSG_GOODBYE for one who is no player there, and has no valid code. */
#define REASON_NOT_INVITED "not_invited"
#define INVITE_NEEDED "this server is private, so you need an invitation"
#define INVITE_WRONG "that invitation is mistyped, withdrawn or too old"

/* Takes an invitation's code or link, or a code that joins a player's device. Returns its number of
 * letters, or 0. */
size_t invite_parse(char code[DEVICE_CODE_SIZE], const char *typed, Error **error);
