/* What monitors ask for: /healthz and /metrics. Any thread, and neither waits for the disk. */
#pragma once

#include "web/http.h"
#include "web/sources.h"

/* 200, or 503 with the reason. `now_ms` is on the clock of ServerStatus.at.steady_ms. */
Response health_check(const WebSources *sources, int64_t now_ms);

/* In Prometheus's text format. */
Response health_metrics(const WebSources *sources, const HttpCounts *counts);
