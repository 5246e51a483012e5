/* What awaits a moderator: events' held results, players' reports, and suspicious runs. */
#pragma once

#include "os/json.h"
#include "store/reader.h"

/* An object with "total", and as "items" up to `limit` of them from `offset` on, in that order.
 * Each is a run as in records_json.h with its "keys" and "closest", or else a "name" with a null
 * "run". It says why it is there by "held" (an event's title), "suspicion", "report_count" and its
 * first few "reports". */
json_t *queue_to_json(StoreReader *reader, int64_t now, size_t offset, size_t limit, Error **error);
