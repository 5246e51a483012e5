/* What the store needs of the operating system. Private to the store. */
#pragma once

#include "base/error.h"

/* Makes the folder if need be, and locks it until the descriptor that is returned is closed, or
 * the process ends. Returns -1 on failure. */
int system_lock_folder(const char *folder, Error **error);
bool system_is_locked(const char *folder);

/* A bell is a descriptor that is readable from when it is rung until it is hushed. */
int system_new_bell(Error **error);
void system_ring(int bell);
void system_hush(int bell);

/* Ignores -1. */
void system_close(int descriptor);

/* Gives a finished file its real name, durably. */
bool system_publish(const char *temporary, const char *path, Error **error);
