/* Memory for the text and bytes that module.js passes to C. */
#pragma once

#include <stddef.h>

#pragma GCC visibility push(default)

/* Zeroed. C may take it over, and free() it. */
void *module_alloc(size_t size);
void module_free(void *memory);

#pragma GCC visibility pop
