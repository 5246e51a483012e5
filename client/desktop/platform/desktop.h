/* The game's platform on a desktop: a profile folder, ENet, a solo server, and the threads that do
 * the waiting. It has no window: the caller adds the keyboard's and the clipboard's functions. */
#pragma once

#include "game/platform.h"

typedef struct {
    const char *profile;        /* the folder, or NULL for the user's usual one */
    const char *server_program; /* NULL for the ghostclimb-server beside this program */
    const char *host_address; /* where hosting listens; NULL for all addresses and the usual port */
    void (*wake)(void);       /* called on any thread when an event is waiting; may be NULL */
    const int64_t *clock_us;  /* a test's time, to tell in place of the monotonic clock; or NULL */
} DesktopConfig;

/* Makes the folder if need be. */
GamePlatform *desktop_open(const DesktopConfig *config, Error **error);
/* Free the game first. Waits for what it wrote, and for the solo server to save and end. */
void desktop_close(GamePlatform *platform);

/* A run in either form. One with no player is labelled with its file's name. Any thread. */
Run *desktop_load_run(const char *path, Error **error);
