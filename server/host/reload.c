#include "host/reload.h"

#include "host/invitation.h"
#include "host/log.h"
#include "host/secrets.h"
#include "os/unicode.h"
#include "store/admin_reader.h"
#include "store/event_reader.h"

enum {
    MAX_LISTED = 12 /* of one kind, so that the answer fits its packet */
};

static void append_list(GString *text, const char *label, const TextList *list,
                        const char *separator) {
    for (size_t i = 0; i < MIN(list->count, MAX_LISTED); i++) {
        g_string_append_printf(text, "%s%s", i == 0 ? label : separator, list->items[i]);
    }
    if (list->count > MAX_LISTED) {
        g_string_append_printf(text, "%sand %zu more", separator, list->count - MAX_LISTED);
    }
}

Catalog *reload_open_levels(const ServerSettings *settings, const char *data, Error **error) {
    AUTO_FREE char *usual = g_build_filename(data, ADMIN_LEVELS_FOLDER, NULL);
    const char *folder = g_file_test(usual, G_FILE_TEST_EXISTS) ? usual : NULL;
    return catalog_load(*settings->levels ? settings->levels : folder, error);
}

static Catalog *open_faultless_levels(const ServerSettings *settings, const char *data,
                                      Error **error) {
    AUTO(Catalog) catalog = reload_open_levels(settings, data, error);
    if (!catalog) {
        return NULL;
    }
    g_autoptr(GString) problems = g_string_new(NULL);
    append_list(problems, "", catalog_problems(catalog), "; ");
    if (problems->len > 0) {
        return error_null(error, ERROR_USAGE, "%s", problems->str);
    }
    const char *featured = settings->policy.featured;
    AUTO(Error) problem = NULL;
    AUTO(Course) course = *featured ? catalog_open(catalog, featured, &problem) : NULL;
    return *featured && !course
               ? error_null(error, ERROR_USAGE, "server.featured: %s", problem->message)
               : TAKE(catalog);
}

bool reload_check_events(StoreReader *reader, const Catalog *catalog, Error **error) {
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

static bool check_database(const char *data, const Catalog *catalog, Error **error) {
    AUTO(StoreReader) reader = store_reader_open(data, NULL, error);
    return reader && reload_check_events(reader, catalog, error);
}

char *reload_check(const ServerSettings *settings, Error **error) {
    AUTO(Catalog) catalog = open_faultless_levels(settings, settings->data, error);
    ServerSecrets secrets;
    if (!catalog || !secrets_load(&secrets, settings->data, error) ||
        (!secrets.first_start && !check_database(settings->data, catalog, error))) {
        return NULL;
    }
    size_t maps = 0;
    for (size_t i = 0; catalog_at(catalog, i); i++) {
        maps += !catalog_at(catalog, i)->built_in;
    }
    return text_format("the settings and %zu map%s are in order", maps, maps == 1 ? "" : "s");
}

/* Those of `catalog` that `other` has not, or has with another map. `changed` may be NULL. */
static void compare_levels(const Catalog *catalog, const Catalog *other, TextList *missing,
                           TextList *changed) {
    const CatalogLevel *level;
    for (size_t i = 0; (level = catalog_at(catalog, i)); i++) {
        AUTO_FREE char *name = g_strconcat("level:", level->course->record.level_name, NULL);
        if (!catalog_find_text(other, name)) {
            text_list_add(missing, "%s", name);
        } else if (changed && !catalog_find_text(other, level->course->id)) {
            text_list_add(changed, "%s", name);
        }
    }
}

static void describe_levels(GString *report, const Catalog *old, const Catalog *fresh) {
    AUTO_CLEAR(TextList) added = {0};
    AUTO_CLEAR(TextList) changed = {0};
    AUTO_CLEAR(TextList) removed = {0};
    compare_levels(fresh, old, &added, &changed);
    compare_levels(old, fresh, &removed, NULL);
    append_list(report, "\nadded: ", &added, ", ");
    append_list(report, "\nchanged, so on a board of its own: ", &changed, ", ");
    append_list(report, "\nremoved: ", &removed, ", ");
}

/* The site and the loop are paused meanwhile, so this must not wait for the disk. */
static void swap_in(Host *host, ServerSettings *settings, Catalog *catalog,
                    SettingsChanges *changes) {
    web_pause(host->web);
    fair_lock_take(&host->turn);
    settings_update(host->settings, settings, changes);
    catalog_swap(host->catalog, catalog);
    log_install(host->settings->log_level);
    transports_follow_settings(&host->transports, host->settings);
    if (changes->applied.count > 0) {
        core_reload(host->core, invitation_local_site(host), invitation_remote_site(host));
        transports_flush(&host->transports);
    }
    fair_lock_release(&host->turn);
    web_resume(host->web);
}

char *reload_apply(Host *host, Error **error) {
    AUTO(ServerSettings) settings = options_read_again(host->options, error);
    AUTO(Catalog) catalog =
        settings ? open_faultless_levels(settings, host->settings->data, error) : NULL;
    g_auto(GStrv) boards = catalog ? catalog_list_boards(catalog) : NULL;
    AUTO(StoreReader) reader = boards ? store_reader_new(host->store, error) : NULL;
    if (!reader || !reload_check_events(reader, catalog, error) ||
        !store_serve_levels(host->store, boards, error)) {
        error_prefix(error, "nothing was changed: ");
        g_warning("the reload failed, and %s", (*error)->message);
        return NULL;
    }

    g_autoptr(GString) report = g_string_new(NULL);
    describe_levels(report, host->catalog, catalog);
    AUTO_CLEAR(SettingsChanges) changes = {0};
    swap_in(host, settings, catalog, &changes);
    host_follow_webhook(host);
    invitation_save_entrance(host);
    append_list(report, "\napplied: ", &changes.applied, ", ");
    append_list(report, "\nneeds a restart: ", &changes.deferred, ", ");
    g_string_prepend(report, report->len > 0 ? "reloaded" : "reloaded; nothing has changed");
    g_auto(GStrv) lines = g_strsplit(report->str, "\n", -1);
    AUTO_FREE char *line = g_strjoinv("; ", lines);
    g_message("%s", line);
    return g_strdup(report->str);
}
