#include "inspect/field_batch.h"

#include <string.h>

typedef struct {
    int64_t value;
    TickSet equal, less; /* the ticks that have this value, and those that have a lower one */
} DistinctValue;

typedef struct {
    int64_t by_tick[FIELD_BATCH_TICKS];
    DistinctValue sorted[FIELD_BATCH_TICKS];
    size_t distinct;
    FieldOrder against[FIELD_COUNT]; /* known for the fields in `compared` */
    FieldSet compared;
} FieldColumn;

struct FieldBatch {
    FieldSet wanted;
    unsigned ticks;
    FieldColumn columns[FIELD_COUNT];
};

FieldBatch *field_batch_new(FieldSet wanted) {
    FieldBatch *batch = memory_new(FieldBatch, 1);
    batch->wanted = wanted;
    return batch;
}

static size_t count_below(const FieldColumn *column, int64_t value) {
    size_t low = 0;
    for (size_t high = column->distinct; low < high;) {
        size_t middle = (low + high) / 2;
        if (column->sorted[middle].value < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void sort_column(FieldColumn *column, unsigned ticks) {
    DistinctValue *sorted = column->sorted;
    column->distinct = 0;
    column->compared = 0;
    for (unsigned tick = 0; tick < ticks; tick++) {
        int64_t value = column->by_tick[tick];
        size_t at = count_below(column, value);
        if (at == column->distinct || sorted[at].value != value) {
            memmove(&sorted[at + 1], &sorted[at], (column->distinct++ - at) * sizeof *sorted);
            sorted[at] = (DistinctValue){.value = value};
        }
        sorted[at].equal |= (TickSet)1 << tick;
    }
    for (size_t i = 1; i < column->distinct; i++) {
        sorted[i].less = sorted[i - 1].less | sorted[i - 1].equal;
    }
}

TickSet field_batch_fill(FieldBatch *batch, Moments *moments) {
    TickSet filled = 0;
    const Moment *moment = NULL;
    for (batch->ticks = 0; batch->ticks < FIELD_BATCH_TICKS && (moment = moments_next(moments));
         batch->ticks++) {
        for (FieldSet rest = batch->wanted; rest; rest &= rest - 1) {
            int index = __builtin_ctz(rest);
            batch->columns[index].by_tick[batch->ticks] = field_comparable(&fields[index], moment);
        }
        filled |= (TickSet)1 << batch->ticks;
    }
    for (FieldSet rest = batch->wanted; rest; rest &= rest - 1) {
        sort_column(&batch->columns[__builtin_ctz(rest)], batch->ticks);
    }
    return filled;
}

static TickSet absent_ticks(const FieldColumn *column) {
    return column->sorted[0].value == FIELD_ABSENT ? column->sorted[0].equal : 0;
}

FieldOrder field_batch_compare(const FieldBatch *batch, const Field *field, int64_t value) {
    const FieldColumn *column = &batch->columns[field - fields];
    if (value > column->sorted[column->distinct - 1].value) {
        return (FieldOrder){~(TickSet)0, 0, absent_ticks(column)};
    }
    const DistinctValue *next = &column->sorted[count_below(column, value)];
    return (FieldOrder){next->less, next->value == value ? next->equal : 0, absent_ticks(column)};
}

FieldOrder field_batch_compare_fields(FieldBatch *batch, const Field *left, const Field *right) {
    FieldColumn *a = &batch->columns[left - fields];
    const FieldColumn *b = &batch->columns[right - fields];
    FieldOrder *order = &a->against[right - fields];
    if (!(a->compared & field_bit(right))) {
        a->compared |= field_bit(right);
        *order = (FieldOrder){.absent = absent_ticks(a) | absent_ticks(b)};
        for (unsigned tick = 0; tick < batch->ticks; tick++) {
            order->less |= (TickSet)(a->by_tick[tick] < b->by_tick[tick]) << tick;
            order->equal |= (TickSet)(a->by_tick[tick] == b->by_tick[tick]) << tick;
        }
    }
    return *order;
}

TickSet field_batch_has(const FieldBatch *batch, const Field *field, int64_t members) {
    const FieldColumn *column = &batch->columns[field - fields];
    TickSet ticks = 0;
    for (size_t i = 0; i < column->distinct; i++) {
        ticks |= (column->sorted[i].value & members) == members ? column->sorted[i].equal : 0;
    }
    return ticks;
}
