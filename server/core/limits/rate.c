#include "core/limits/rate.h"

#include "base/macros.h"

#define NS_PER_MS INT64_C(1000000)

static int64_t price_ns(Rate rate, uint32_t cost) {
    const double most_ns = (double)DAY_MS * NS_PER_MS;
    double price = (double)rate.period_ms * NS_PER_MS * cost / rate.amount;
    return (int64_t)MIN(price, most_ns);
}

int64_t meter_wait_ms(const Meter *meter, Rate rate, uint32_t cost, int64_t now_ms) {
    if (rate.amount == 0) {
        return 0;
    }
    int64_t spare_ns = MAX(rate.period_ms * NS_PER_MS - price_ns(rate, cost), 0);
    int64_t wait_ns = meter->rested_ns - spare_ns - now_ms * NS_PER_MS;
    return wait_ns > 0 ? (wait_ns + NS_PER_MS - 1) / NS_PER_MS : 0;
}

void meter_spend(Meter *meter, Rate rate, uint32_t cost, int64_t now_ms) {
    if (rate.amount > 0) {
        meter->rested_ns = MAX(meter->rested_ns, now_ms * NS_PER_MS) + price_ns(rate, cost);
    }
}

void meter_refund(Meter *meter, Rate rate, uint32_t cost) {
    if (rate.amount > 0) {
        meter->rested_ns -= price_ns(rate, cost);
    }
}

int64_t meter_rested_ms(const Meter *meter) {
    return (meter->rested_ns + NS_PER_MS - 1) / NS_PER_MS;
}
