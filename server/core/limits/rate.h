/* Rate limits. A whole period's allowance may be spent at once, and comes back evenly. */
#pragma once

#include "core/monitor/clock.h"

typedef struct {
    uint32_t amount; /* 0 means no limit */
    int64_t period_ms;
} Rate;

/* What one party has spent, as the time by which it will all have come back. Starts as zero. */
typedef struct {
    int64_t rested_ns;
} Meter;

/* How long until `cost` can be spent; 0 if now. A cost above the whole allowance waits for a full
 * rest and then leaves a debt, so that it is slowed and not shut out. */
int64_t meter_wait_ms(const Meter *meter, Rate rate, uint32_t cost, int64_t now_ms);
void meter_spend(Meter *meter, Rate rate, uint32_t cost, int64_t now_ms);
void meter_refund(Meter *meter, Rate rate, uint32_t cost);

/* From then on the meter is as good as new, and may be forgotten. */
int64_t meter_rested_ms(const Meter *meter);
