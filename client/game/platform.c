#include "game/platform.h"

void platform_event_clear(PlatformEvent *event) {
    RELEASE(event->text, free);
    RELEASE(event->blob, blob_unref);
    RELEASE(event->run, run_unref);
    RELEASE(event->error, error_free);
    RELEASE(event->address, free);
    RELEASE(event->share_address, free);
}
