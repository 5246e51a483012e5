/* Keeps other people's text harmless where we show it. */
#pragma once

#include <glib.h>

/* A copy that is valid UTF-8 on one line and cannot steer a terminal: control and direction
 * characters become U+FFFD. Free with g_free(). */
char *text_printable(const char *text);
