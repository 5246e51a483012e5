/* Small macros that C lacks. They may evaluate an argument twice. */
#pragma once

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

/* GLib has these too, with the same meaning. */
#ifndef CLAMP
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, least, most) ((value) > (most) ? (most) : MAX(value, least))
#endif
