/* What the notifier offers once: to upload the player's bests to a server, and a recovery code. */
#include "game/screens/notifier.h"

#include <string.h>

enum {
    /* Whoever comes by a link may never see a menu. They are asked on the results, once they have
     * played this many runs, and do not retry at once. */
    RUNS_BEFORE_INTRUDING = 3,
    RESULTS_PAUSE_US = 1500000,
};

/* Nothing that can wait comes between a link and its race. */
static bool may_offer(const Notifier *notifier) {
    return screen_top(notifier->screens)->type->interruptible && !wait_is_open(notifier->screens);
}

static void upload_bests(void *runs) {
    run_store_send_bests(runs);
}

void notifier_offer_upload(Screen *asker) {
    const Services *services = asker->services;
    size_t bests = shlenu(services->profile->replays->own_bests);
    if (bests == 0) {
        ui_say(services->ui, ICON_GHOST, "You have no bests to upload yet.");
        return;
    }
    const char *text =
        ui_format(services->ui,
                  "You have a best run on %zu %s. Put %s on the boards of %s, for others to race?",
                  bests, bests == 1 ? "course" : "courses", bests == 1 ? "it" : "them",
                  services->online->status->server_name);
    question_open(
        asker->stack,
        (Question){"Bring your bests?", text, "Upload", "No, thanks", .accepted = upload_bests},
        services->profile->runs);
}

/* The newest comes first, so the oldest is forgotten when there is no more room. */
static void mark_offered(const Services *services, const char *word) {
    AUTO_FREE char *all = text_format("%s %s", word, services->profile->settings.offered);
    text_store(services->profile->settings.offered, SETTINGS_OFFERED_SIZE, text_trim(all));
    profile_save_settings(services->profile);
}

static void consider_upload(Notifier *notifier, const OnlineStatus *status) {
    const Services *services = notifier->services;
    /* Where there is only one server, every run has gone to it. */
    if (status->state != ONLINE_CONNECTED || status->solo ||
        !services->ui->platform->network.parse_server || !services->profile->replays->loaded ||
        strstr(services->profile->settings.offered, status->fingerprint)) {
        return;
    }
    size_t bests = shlenu(services->profile->replays->own_bests);
    if (bests == 0) {
        mark_offered(services, status->fingerprint);
    } else if (may_offer(notifier)) {
        mark_offered(services, status->fingerprint);
        notifier_offer_upload(screen_top(notifier->screens));
    }
}

static void show_recovery_code(void *screen) {
    code_screen_open(screen, DEVICES_MAKE_RECOVERY_CODE);
}

/* An unfinished level, such as a lesson that was skipped, is nothing to lose. */
static bool has_own_runs(const ReplayList *replays, size_t wanted) {
    for (size_t i = 0; i < replay_list_count(replays) && wanted > 0; i++) {
        wanted -= replays->items[i]->own && run_is_for_ranking(replays->items[i]->run);
    }
    return wanted == 0;
}

static bool is_resting_on_results(Notifier *notifier) {
    const Services *services = notifier->services;
    const Race *race = play_screen_race(notifier->screens);
    if (!race || !race->attempt.run || !screen_top(notifier->screens)->type->overlay ||
        room_client_room(services->online->room)) {
        notifier->busy_us = services->ui->now_us;
    }
    return services->ui->now_us - notifier->busy_us >= RESULTS_PAUSE_US;
}

static bool has_way_back(const OnlineDevices *devices) {
    bool has_desktop = false;
    for (size_t i = 0; i < devices->count; i++) {
        has_desktop |= devices->entries[i].kind == DEVICE_KIND_DESKTOP;
    }
    return has_desktop || devices->recovery_day;
}

static void consider_recovery(Notifier *notifier) {
    static const char word[] = "recovery";
    const Services *services = notifier->services;
    const ReplayList *replays = services->profile->replays;
    if (!services->ui->platform->storage.may_be_cleared ||
        strstr(services->profile->settings.offered, word) || !has_own_runs(replays, 1)) {
        return;
    }
    const OnlineDevices *devices = device_client_view(services->online->devices);
    bool in_menu = may_offer(notifier) && !play_screen_race(notifier->screens) &&
                   !room_client_room(services->online->room);
    bool at_rest = is_resting_on_results(notifier) && has_own_runs(replays, RUNS_BEFORE_INTRUDING);
    if (!devices->is_known || has_way_back(devices) || !(in_menu || at_rest)) {
        return;
    }
    mark_offered(services, word);
    const char *text = ui_format(
        services->ui,
        "A browser can forget a site, and with it that you are %s. A recovery code brings back "
        "your name and your ranks. You can also make one later, under Settings → Devices.",
        services->online->status->name);
    question_open(notifier->screens,
                  (Question){"Keep your player safe", text, "Get the code", "Not now",
                             .accepted = show_recovery_code},
                  screen_top(notifier->screens));
    services->ui->changed = true;
}

void notifier_make_offers(Notifier *notifier) {
    consider_upload(notifier, notifier->services->online->status);
    consider_recovery(notifier);
}
