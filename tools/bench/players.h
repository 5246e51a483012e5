/* What simulated players felt of a busy server, and what the server spent. */
#pragma once

#include "load/server_process.h"
#include "load/stats.h"

void bench_report_players(LoadStats *stats, const ServerProcess *server);
