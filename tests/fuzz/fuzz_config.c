/* The server's settings file. */
/* Links: gc_host */
#include "fuzz.h"
#include "host/config.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Settings) settings = settings_new();
    g_autoptr(GError) error = NULL;
    bool read = config_read_text(settings, (const char *)data, size, "etc/server.ini", &error);
    g_assert(read == (error == NULL));
    return 0;
}
