#include "host/reload.h"

#include "host/invitation.h"
#include "host/log.h"
#include "host/map_offer.h"
#include "host/secrets.h"
#include "host/shared_store.h"
#include "os/unicode.h"
#include "store/admin_reader.h"
#include "store/event_reader.h"
#include "store/maps.h"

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
    AUTO_FREE char *usual = g_build_filename(data, DATA_LEVELS_FOLDER, NULL);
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
    return problems->len > 0 ? error_null(error, ERROR_USAGE, "%s", problems->str) : TAKE(catalog);
}

static bool check_featured(const ServerSettings *settings, const Catalog *catalog, Error **error) {
    const char *featured = settings->policy.featured;
    AUTO(Error) problem = NULL;
    AUTO(Course) course = *featured ? catalog_open(catalog, featured, &problem) : NULL;
    return !*featured || course ||
           error_set(error, ERROR_USAGE, "server.featured: %s", problem->message);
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

/* The maps that a start or a reload would leave served. */
typedef struct {
    Catalog *served;
    Catalog *folder; /* these two only if the database keeps the maps */
    MapOffer *offer;
} MapPlan;

static void map_plan_clear(MapPlan *plan) {
    RELEASE(plan->offer, map_offer_free);
    RELEASE(plan->folder, catalog_free);
    RELEASE(plan->served, catalog_free);
}
DEFINE_AUTO_CLEAR(MapPlan, map_plan_clear)

/* `reader` is NULL before the first start. */
static bool plan_maps(MapPlan *plan, const ServerSettings *settings, const char *data,
                      StoreReader *reader, Error **error) {
    plan->served = open_faultless_levels(settings, data, error);
    if (plan->served && reader && store_keeps_maps(reader)) {
        plan->folder = plan->served;
        plan->offer = map_offer_new(reader, plan->folder, data, true, error);
        plan->served = plan->offer ? map_offer_preview(plan->offer) : NULL;
    }
    return plan->served && check_featured(settings, plan->served, error) &&
           (!reader || reload_check_events(reader, plan->served, error));
}

char *reload_check(const ServerSettings *settings, Error **error) {
    ServerSecrets secrets;
    if (!secrets_load(&secrets, settings->data, error) ||
        !shared_store_check(settings, &secrets, error)) {
        return NULL;
    }
    AUTO(StoreReader) reader =
        secrets.first_start ? NULL : store_reader_open(settings->data, settings->store_url, error);
    AUTO_CLEAR(MapPlan) plan = {0};
    if ((!reader && !secrets.first_start) ||
        !plan_maps(&plan, settings, settings->data, reader, error)) {
        return NULL;
    }
    const Catalog *catalog = plan.served;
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

static void describe_overruled(GString *report, const MapPlan *plan) {
    AUTO_CLEAR(TextList) overruled = {0};
    if (plan->folder) {
        compare_levels(plan->folder, plan->served, &overruled, &overruled);
    }
    append_list(report, "\nleft as another server set it: ", &overruled, ", ");
}

static bool serve_maps(Store *store, const MapPlan *plan, Error **error) {
    g_auto(GStrv) boards = catalog_list_boards(plan->served);
    return plan->offer ? map_offer_publish(plan->offer, store, error)
                       : store_serve_levels(store, boards, error);
}

/* The site and the loop are paused meanwhile, so this must not wait for the disk. */
static void swap_in(Host *host, ServerSettings *settings, Catalog *catalog,
                    SettingsChanges *changes) {
    web_pause(host->web);
    fair_lock_take(&host->turn);
    settings_update(host->settings, settings, changes);
    catalog_swap(host->catalog, catalog);
    log_install(host->settings->log_level);
    connection_table_set_per_address(host->transports.connections,
                                     host->settings->address_connections);
    if (changes->applied.count > 0) {
        core_reload(host->core, invitation_local_site(host), invitation_remote_site(host));
        transports_flush(&host->transports);
    }
    fair_lock_release(&host->turn);
    web_resume(host->web);
}

char *reload_apply(Host *host, Error **error) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&host->reloading);
    AUTO(ServerSettings) settings = options_read_again(host->options, error);
    AUTO(StoreReader) reader = settings ? store_reader_new(host->store, error) : NULL;
    AUTO_CLEAR(MapPlan) plan = {0};
    if (!reader || !plan_maps(&plan, settings, host->settings->data, reader, error) ||
        !serve_maps(host->store, &plan, error)) {
        error_prefix(error, "nothing was changed: ");
        g_warning("the reload failed, and %s", (*error)->message);
        return NULL;
    }

    g_autoptr(GString) report = g_string_new(NULL);
    describe_levels(report, host->catalog, plan.served);
    describe_overruled(report, &plan);
    AUTO_CLEAR(SettingsChanges) changes = {0};
    swap_in(host, settings, plan.served, &changes);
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

static Catalog *load_shared_maps(StoreReader *reader, Error **error) {
    g_autoptr(GPtrArray) maps = store_maps(reader, error);
    return maps ? catalog_from_downloads((Blob *const *)maps->pdata, maps->len) : NULL;
}

bool reload_join_maps(Host *host, StoreReader *reader, Error **error) {
    if (!store_keeps_maps(reader)) {
        return true;
    }
    AUTO(Catalog) present = load_shared_maps(reader, error);
    AUTO(MapOffer) offer =
        present ? map_offer_new(reader, host->catalog, host->settings->data, false, error) : NULL;
    if (!offer) {
        return false;
    }
    AUTO(Catalog) offered = map_offer_preview(offer);
    AUTO(Error) problem = NULL;
    if (!reload_check_events(reader, offered, &problem) &&
        reload_check_events(reader, present, NULL)) {
        g_warning("the levels folder is passed over: %s", problem->message);
        catalog_swap(host->catalog, present);
        return true;
    }
    if (!map_offer_publish(offer, host->store, error)) {
        return false;
    }
    catalog_swap(host->catalog, offered);
    return true;
}

bool reload_follow_maps(void *data) {
    Host *host = data;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&host->reloading);
    AUTO(StoreReader) reader = store_reader_new(host->store, NULL);
    AUTO(Catalog) catalog = reader ? load_shared_maps(reader, NULL) : NULL;
    if (!catalog || catalog_equal(catalog, host->catalog)) {
        return catalog != NULL;
    }
    /* The loop may not have read of a new map's event yet, as after an outage. */
    char **secrets = store_secret_courses(reader, clock_unix_seconds(host_clock()), NULL);
    if (!secrets) {
        return false;
    }
    g_autoptr(GString) report = g_string_new(NULL);
    describe_levels(report, host->catalog, catalog);
    web_pause(host->web);
    fair_lock_take(&host->turn);
    catalog_swap(host->catalog, catalog);
    catalog_set_secrets(host->catalog, secrets);
    fair_lock_release(&host->turn);
    web_resume(host->web);
    g_string_replace(report, "\n", "; ", 0);
    g_message("another server has changed the maps%s", report->str);
    return true;
}
