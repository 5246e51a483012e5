#include "host/reload.h"

#include "host/invitation.h"
#include "host/levels.h"
#include "host/log.h"
#include "host/map_offer.h"
#include "host/report.h"
#include "host/secrets.h"
#include "host/shared_store.h"
#include "store/admin_reader.h"
#include "store/event_reader.h"
#include "store/maps.h"

static Catalog *open_faultless_levels(const ServerSettings *settings, const char *data,
                                      Error **error) {
    AUTO(Catalog) catalog = levels_open(settings, data, error);
    if (!catalog) {
        return NULL;
    }
    g_autoptr(GString) problems = g_string_new(NULL);
    report_add_list(problems, "", catalog_problems(catalog), "; ");
    return problems->len > 0 ? error_null(error, ERROR_USAGE, "%s", problems->str) : TAKE(catalog);
}

static bool check_featured(const ServerSettings *settings, const Catalog *catalog, Error **error) {
    const char *featured = settings->policy.featured;
    AUTO(Error) problem = NULL;
    AUTO(Course) course = *featured ? catalog_open(catalog, featured, &problem) : NULL;
    return !*featured || course ||
           error_set(error, ERROR_USAGE, "server.featured: %s", problem->message);
}

/* The maps that a start or a reload would leave served. */
typedef struct {
    Catalog *served;
    Catalog *folder; /* this and the rest only if the database keeps the maps */
    MapOffer *offer;
    char **secrets; /* the loop may not have read of the event of another server's new map */
} MapPlan;

static void map_plan_clear(MapPlan *plan) {
    RELEASE(plan->secrets, g_strfreev);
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
        int64_t now = clock_unix_seconds(host_clock());
        plan->secrets = plan->offer ? store_secret_courses(reader, now, error) : NULL;
        plan->served = plan->secrets ? map_offer_preview(plan->offer) : NULL;
    }
    return plan->served && check_featured(settings, plan->served, error) &&
           (!reader || levels_check_events(reader, plan->served, error));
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

static bool serve_maps(Store *store, const MapPlan *plan, Error **error) {
    g_auto(GStrv) boards = catalog_list_boards(plan->served);
    return plan->offer ? map_offer_publish(plan->offer, store, error)
                       : store_serve_levels(store, boards, error);
}

/* The site and the loop are paused meanwhile, so this must not wait for the disk. */
static void swap_in(Host *host, ServerSettings *settings, MapPlan *plan, SettingsChanges *changes) {
    web_pause(host->web);
    fair_lock_take(&host->turn);
    settings_update(host->settings, settings, changes);
    core_swap_catalog(host->core, plan->served, TAKE(plan->secrets));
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
    report_add_level_changes(report, host->catalog, plan.served);
    if (plan.folder) {
        report_add_overruled_levels(report, plan.folder, plan.served);
    }
    AUTO_CLEAR(SettingsChanges) changes = {0};
    swap_in(host, settings, &plan, &changes);
    host_follow_webhook(host);
    invitation_save_entrance(host);
    report_add_list(report, "\napplied: ", &changes.applied, ", ");
    report_add_list(report, "\nneeds a restart: ", &changes.deferred, ", ");
    g_string_prepend(report, report->len > 0 ? "reloaded" : "reloaded; nothing has changed");
    report_log(report);
    return g_strdup(report->str);
}
