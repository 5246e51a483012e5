/* What monitors ask for: /healthz and /metrics. Any thread, and neither waits for the disk. */
#pragma once

#include "web/http/http_server.h"
#include "web/pages/sources.h"

/* 200, or 503 with the reason. `now_ms` is on the clock of ServerStatus.at.steady_ms. */
HttpResponse health_check(const WebSources *sources, int64_t now_ms);

/* In Prometheus's text format. */
HttpResponse health_metrics(const WebSources *sources, const HttpCounts *counts);
