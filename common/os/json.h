/* jansson, with AUTO(json_t). */
#pragma once

#include "base/memory.h"

#include <jansson.h>

DEFINE_AUTO(json_t, json_decref)
