/* Events and standings in JSON, alike on the site and from `admin`. docs/events.md lists the
 * fields. */
#pragma once

#include "store/event_reader.h"

#include <jansson.h>

json_t *event_json_event(const StoreEvent *event);
json_t *event_json_standing(const StoreEvent *event, const StoreStanding *standing);
