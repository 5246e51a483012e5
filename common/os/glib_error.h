/* Brings GLib's errors into our one type. */
#pragma once

#include "base/error.h"

#include <glib.h>

/* Takes over *cause, if there is one, as an ERROR_IO. True if there is none. */
static inline bool error_from_glib(Error **error, GError **cause) {
    g_autoptr(GError) taken = TAKE(*cause);
    return !taken || error_set(error, ERROR_IO, "%s", taken->message);
}
