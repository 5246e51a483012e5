/* Who is playing on one server, as bytes for the other servers' pages. */
#pragma once

#include "base/bytes.h"
#include "core/monitor/monitor.h"

/* Of the status it takes the climbers, as many as fit. */
void play_report_write(ByteWriter *writer, const ServerStatus *status, uint64_t online,
                       uint64_t live_runs);
/* Adds another server's report to a status, as far as it can be read. */
void play_report_add(ServerStatus *status, const char *prefix, ByteReader report);
