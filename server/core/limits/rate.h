/* Rate limits. A whole period's allowance may be spent at once, and comes back evenly. */
#pragma once

#include "core/monitor/clock.h"

#define NS_PER_MS INT64_C(1000000)

typedef struct {
    uint32_t amount; /* 0 means no limit */
    int64_t period_ms;
} Rate;

/* How long `cost` takes to come back. */
int64_t rate_price_ns(Rate rate, uint32_t cost);

/* What one party has spent, as the time by which it will all have come back. Starts as zero. */
typedef struct {
    int64_t rested_ns;
} Meter;

/* How long until `cost` can be spent; 0 if now. A cost above the whole allowance waits for a full
 * rest and then leaves a debt, so that it is slowed and not shut out. */
int64_t meter_wait_ms(const Meter *meter, Rate rate, uint32_t cost, int64_t now_ms);
void meter_spend(Meter *meter, Rate rate, uint32_t cost, int64_t now_ms);
void meter_refund(Meter *meter, Rate rate, uint32_t cost);
/* Spends a price, or refunds one that is below 0. */
void meter_add(Meter *meter, int64_t price_ns, int64_t now_ms);

/* From then on the meter is as good as new, and may be forgotten. */
int64_t meter_rested_ms(const Meter *meter);
