#include "server/users/meter.h"

#include "common/base/number.h"
#include "server/loop/timer.h"

enum { NS_A_MS = 1000000 };

int64_t meter_ready_ms(const struct meter *meter, struct rate rate, int64_t units)
{
    int64_t ready_ns = meter->full_ns - (rate.burst - units) * rate.unit_ns;
    int64_t ready_ms = (ready_ns + NS_A_MS - 1) / NS_A_MS;
    return rate.unit_ns && ready_ms > now_ms() ? ready_ms : 0;
}

void meter_charge(struct meter *meter, struct rate rate, int64_t units)
{
    if (rate.unit_ns)
        meter->full_ns = max64(meter->full_ns, now_ms() * NS_A_MS) + units * rate.unit_ns;
}
