/* Shares the player's look and streak with the server, and so with their other devices. */
#pragma once

#include "game/online/connection.h"

typedef struct ProgressClient ProgressClient;

/* Call in each frame. It sends them on each connection, soon after a change, and now and then to
 * hear of other devices. A look of 0 leaves the server's as it is, unless the player changed to it.
 */
void progress_client_share(ProgressClient *client, const DaySet *days, uint8_t look);
/* The days of all the player's devices, once for each answer; otherwise NULL. */
const DaySet *progress_client_take_days(ProgressClient *client);

/* The rest is for this folder. Free it with free(). */
ProgressClient *progress_client_new(const OnlineContext *online);
void progress_client_receive(ProgressClient *client, const Message *message);
void progress_client_disconnected(ProgressClient *client);
