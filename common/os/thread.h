/* The calling thread's share of the processor. */
#pragma once

#include <stdint.h>

/* The processor time that it has used. */
int64_t thread_processor_us(void);
/* From now on it gives way to the other threads. */
void thread_lower_priority(void);
