#pragma once

#include <stddef.h>
#include <stdint.h>

/* Where to put a run's canonical content. */
uint8_t *portable_input(void);
/* The final state's hash, or 0 if the run does not verify. */
uint64_t portable_verify(size_t size);
