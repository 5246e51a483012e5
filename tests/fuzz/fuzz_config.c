/* The server's settings file. */
#include "fuzz.h"
#include "host/config.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(ServerSettings) settings = settings_new();
    AUTO(Error) error = NULL;
    bool read = config_read_text(settings, (const char *)data, size, "etc/server.ini", &error);
    g_assert(read == (error == NULL));
    return 0;
}
