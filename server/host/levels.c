#include "host/levels.h"

#include "host/host.h"
#include "os/unicode.h"
#include "store/event_reader.h"

Catalog *levels_open(const ServerSettings *settings, const char *data, Error **error) {
    AUTO_FREE char *usual = g_build_filename(data, DATA_LEVELS_FOLDER, NULL);
    const char *folder = g_file_test(usual, G_FILE_TEST_EXISTS) ? usual : NULL;
    return catalog_load(*settings->levels ? settings->levels : folder, error);
}

bool levels_check_events(StoreReader *reader, const Catalog *catalog, Error **error) {
    StoreEventQuery query = {EVENTS_UNFINISHED, clock_unix_seconds(host_clock()),
                             .limit = INT32_MAX, .with_secrets = true};
    g_autoptr(GArray) events = store_events(reader, &query, error);
    for (guint i = 0; events && i < events->len; i++) {
        const StoreEvent *event = &g_array_index(events, StoreEvent, i);
        for (size_t at = 0; at < event->course_count && event->phase < EVENT_PHASE_HELD; at++) {
            CourseSpec spec;
            if (course_spec_parse(&spec, event->courses[at].course, unicode_fold, NULL) &&
                spec.kind == SPEC_LEVEL && !catalog_find(catalog, &spec)) {
                return error_set(error, ERROR_USAGE,
                                 "the event %s needs level:%s as it was; put the map back, or "
                                 "close or delete the event",
                                 event->name, spec.level_name);
            }
        }
    }
    return events != NULL;
}
