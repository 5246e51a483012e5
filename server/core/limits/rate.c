#include "core/limits/rate.h"

#include "base/macros.h"

int64_t rate_price_ns(Rate rate, uint32_t cost) {
    if (rate.amount == 0) {
        return 0;
    }
    const double most_ns = (double)DAY_MS * NS_PER_MS;
    double price = (double)rate.period_ms * NS_PER_MS * cost / rate.amount;
    return (int64_t)MIN(price, most_ns);
}

int64_t meter_wait_ms(const Meter *meter, Rate rate, uint32_t cost, int64_t now_ms) {
    if (rate.amount == 0) {
        return 0;
    }
    int64_t spare_ns = MAX(rate.period_ms * NS_PER_MS - rate_price_ns(rate, cost), 0);
    int64_t wait_ns = meter->rested_ns - spare_ns - now_ms * NS_PER_MS;
    return wait_ns > 0 ? (wait_ns + NS_PER_MS - 1) / NS_PER_MS : 0;
}

void meter_add(Meter *meter, int64_t price_ns, int64_t now_ms) {
    int64_t least_ns = price_ns > 0 ? now_ms * NS_PER_MS : INT64_MIN;
    meter->rested_ns = MAX(meter->rested_ns, least_ns) + price_ns;
}

void meter_spend(Meter *meter, Rate rate, uint32_t cost, int64_t now_ms) {
    meter_add(meter, rate_price_ns(rate, cost), now_ms);
}

void meter_refund(Meter *meter, Rate rate, uint32_t cost) {
    meter->rested_ns -= rate_price_ns(rate, cost);
}

int64_t meter_rested_ms(const Meter *meter) {
    return (meter->rested_ns + NS_PER_MS - 1) / NS_PER_MS;
}
