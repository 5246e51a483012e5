/* A player's devices and codes, and merging one player into another. Private to the store. */
#pragma once

#include "store/write/batch.h"

/* Answers a request for the list, or a wrong guess, so that neither troubles the writer. False if
 * it needs devices_change(). */
bool devices_answer_read_only(Db *db, StoreDevicesRequest *request);
void devices_change(WriteBatch *batch, StoreDevicesRequest *request);
