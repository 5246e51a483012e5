/* Sends the store's unsent runs to the present server, one at a time, until each has a final
 * verdict. Verdicts come as notices. This is for this folder alone. */
#pragma once

#include "game/online/connection.h"

typedef struct Uploader Uploader;

/* Borrows both. */
Uploader *uploader_new(const OnlineContext *online, RunStore *runs);
void uploader_free(Uploader *uploader);

/* Says that the player is waiting for a run's verdict. If the run was streamed, `request` is that
 * of its start, and the run is uploaded only if the server asks for that. Otherwise it is 0. */
void uploader_expect(Uploader *uploader, Run *run, uint32_t request);

void uploader_receive(Uploader *uploader, const Message *message);
void uploader_update(Uploader *uploader);
void uploader_disconnected(Uploader *uploader);
