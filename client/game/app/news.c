#include "game/app/news.h"

#include "game/app/outcome.h"
#include "game/app/screens.h"
#include "game/online/room.h"

#include <string.h>

static const char *result_on_course(App *app, const Run *run) {
    return app_format(app, "%s on %s", app_format_result(app, &run->content.claim, run->course),
                      contest_title(app, contest_open(run->course)));
}

static void hear_verdict(App *app, const OnlineNotice *notice) {
    const Verdict *verdict = &notice->verdict;
    if (!notice->run || (app->race && app->race->attempt.run == notice->run)) {
        return;
    }
    if (verdict->status == VERDICT_REFUSED && !outcome_has_no_board(verdict)) {
        app_say(app, ICON_CROSS, "Your %s was refused: %s", result_on_course(app, notice->run),
                verdict->why.detail);
    } else if (verdict->status == VERDICT_STORED && !app->race) {
        app_say(app, ICON_CHECK, "Your %s is verified: rank %u of %u",
                result_on_course(app, notice->run), verdict->rank, verdict->total);
    }
}

static void upload_bests(Screen *asker) {
    g_autoptr(GPtrArray) bests = library_bests(asker->app->profile->library);
    for (guint i = 0; i < bests->len; i++) {
        online_submit(asker->app->online, bests->pdata[i], NULL);
    }
}

void news_offer_upload(App *app) {
    g_autoptr(GPtrArray) bests = library_bests(app->profile->library);
    if (bests->len == 0) {
        app_say(app, ICON_GHOST, "You have no bests to upload yet.");
        return;
    }
    const char *text = app_format(
        app, "You have a best run on %u %s. Put %s on the boards of %s, for others to race?",
        bests->len, bests->len == 1 ? "course" : "courses", bests->len == 1 ? "it" : "them",
        online_status(app->online)->server_name);
    question_open(app, (Question){"Bring your bests?", text, "Upload", "No, thanks",
                                  .accepted = upload_bests});
}

/* The newest comes first, so the oldest is forgotten when there is no more room. */
static void mark_offered(App *app, const char *fingerprint) {
    AUTO_FREE char *all = g_strjoin(" ", fingerprint, app->settings->offered, NULL);
    text_store(app->settings->offered, SETTINGS_OFFERED_SIZE, g_strchomp(all));
    profile_save_settings(app->profile);
}

static void consider_offer(App *app, const OnlineStatus *status) {
    if (status->state != ONLINE_CONNECTED || status->solo ||
        !library_is_loaded(app->profile->library) ||
        strstr(app->settings->offered, status->fingerprint)) {
        return;
    }
    g_autoptr(GPtrArray) bests = library_bests(app->profile->library);
    if (bests->len == 0) {
        mark_offered(app, status->fingerprint);
    } else if (screen_top(app)->type->calm) {
        mark_offered(app, status->fingerprint);
        news_offer_upload(app);
    }
}

static void trust_key(Screen *asker) {
    App *app = asker->app;
    /* The key that was shown is the one agreed to. If it changed again, so does the question. */
    if (strcmp(app->news.doubted_key, online_status(app->online)->new_fingerprint) != 0) {
        return;
    }
    bool saved = strcmp(app->settings->server, online_status(app->online)->address) == 0;
    online_trust_new_key(app->online);
    if (saved) { /* it may have named the old key */
        text_store(app->settings->server, SETTINGS_SERVER_SIZE,
                   online_status(app->online)->address);
        profile_save_settings(app->profile);
    }
}

static void consider_key(App *app, const OnlineStatus *status) {
    if (status->state != ONLINE_KEY_CHANGED || !screen_top(app)->type->calm ||
        strcmp(app->news.doubted_key, status->new_fingerprint) == 0) {
        return;
    }
    text_store(app->news.doubted_key, FINGERPRINT_TEXT_SIZE, status->new_fingerprint);
    const char *text =
        app_format(app,
                   "It may have been set up afresh, or somebody may be posing as it. Trust the "
                   "new key only if its operator gives you the same one.\n\nWas  %s\nNow  %s",
                   status->fingerprint, status->new_fingerprint);
    question_open(app, (Question){"This server's key has changed", text, "Trust the new key",
                                  "Stay offline", .risky = true, .accepted = trust_key});
}

static void hear_name(App *app, const OnlineNotice *notice) {
    const char *name = online_status(app->online)->name;
    if (notice->failed) {
        app_say(app, ICON_WARNING, "You are still %s: %s", name, notice->text);
    }
    /* A name that was refused, or that a moderator replaced, is not asked for at each start. */
    if (strcmp(app->settings->name, name) != 0) {
        text_store(app->settings->name, RUN_PLAYER_SIZE, notice->failed ? "" : name);
        profile_save_settings(app->profile);
    }
}

static void hear_identity(App *app, const OnlineNotice *notice) {
    if (app->news.importing && !notice->failed) {
        app->settings->name[0] = '\0';
        profile_save_settings(app->profile);
    }
    app->news.importing = false;
    app_say(app, notice->failed ? ICON_WARNING : ICON_CHECK, "%s", notice->text);
}

static void hear(App *app, const OnlineNotice *notice) {
    if (app->race) {
        race_hear(app->race, notice);
    }
    switch (notice->kind) {
    case NOTICE_VERDICT:
        hear_verdict(app, notice);
        break;
    case NOTICE_NAMED:
        hear_name(app, notice);
        break;
    case NOTICE_IDENTITY:
        hear_identity(app, notice);
        break;
    case NOTICE_ROOM_REFUSED:
    case NOTICE_TROUBLE:
        app_say(app, ICON_WARNING, "%s", notice->text);
        break;
    default:
        break;
    }
}

static void tell_connection(App *app, const OnlineStatus *status) {
    News *news = &app->news;
    if (status->state == ONLINE_CONNECTING || status->state == news->told) {
        return;
    }
    toasts_withdraw(&app->toasts, "Offline: ");
    toasts_withdraw(&app->toasts, "Connected to ");
    if (status->state == ONLINE_KEY_CHANGED && screen_top(app)->type->calm) {
        /* The question says it. */
    } else if (status->state != ONLINE_CONNECTED) {
        app_say(app, ICON_WARNING, "Offline: %s", status->problem);
    } else if (news->told != ONLINE_CONNECTING || news->expects_arrival) {
        app_say(app, ICON_CHECK, "Connected to %s",
                status->solo ? "your own server" : status->server_name);
    }
    news->told = status->state;
    news->expects_arrival = false;
}

static void tell_of_profile(App *app) {
    GPtrArray *complaints = app->profile->complaints;
    for (guint i = 0; i < complaints->len; i++) {
        app_say(app, ICON_WARNING, "%s", (const char *)complaints->pdata[i]);
    }
    g_ptr_array_set_size(complaints, 0);
    for (Run *run; (run = keeper_next_recovered(app->keeper)); run_unref(run)) {
        app_say(app, ICON_GHOST, "Recovered an interrupted run: %s", result_on_course(app, run));
    }
}

void news_update(App *app) {
    for (const OnlineNotice *notice; (notice = online_next_notice(app->online));) {
        hear(app, notice);
        app->changed = true;
    }
    const OnlineStatus *status = online_status(app->online);
    tell_connection(app, status);
    tell_of_profile(app);
    consider_key(app, status);
    consider_offer(app, status);
    if (online_room(app->online) && screen_top(app)->type->calm) {
        room_open(app);
    }
}

void news_expect_arrival(App *app) {
    app->news.told = ONLINE_CONNECTING;
    app->news.expects_arrival = true;
    app->news.doubted_key[0] = '\0';
}

bool news_daily_is_practice(const App *app) {
    const OnlineStatus *status = online_status(app->online);
    return status->solo && !status->hosting;
}

const char *news_whereabouts(App *app) {
    const OnlineStatus *status = online_status(app->online);
    const char *place = status->state == ONLINE_CONNECTING  ? "connecting…"
                        : status->state != ONLINE_CONNECTED ? "offline"
                        : status->hosting ? app_format(app, "hosting at %s", status->share_address)
                        : status->solo    ? "playing solo"
                                          : app_format(app, "on %s", status->server_name);
    const char *line = *status->name ? app_format(app, "%s · %s", status->name, place) : place;
    return status->unsent ? app_format(app, "%s · %u to send", line, status->unsent) : line;
}

const char *news_why_waiting(App *app) {
    const OnlineStatus *status = online_status(app->online);
    if (status->state > ONLINE_CONNECTED) {
        return app_format(app, "You are offline: %s", status->problem);
    }
    return status->state == ONLINE_CONNECTING ? "Connecting to the server…" : "Asking the server…";
}

void news_draw(const App *app, DrawList *list) {
    if (online_status(app->online)->state > ONLINE_CONNECTED) {
        Rect bounds = draw_bounds(list);
        widget_badge(list, bounds.x + bounds.w - 8, VIEW_HEIGHT - 18, ALIGN_RIGHT, "OFFLINE",
                     COLOR_WARNING);
    }
}
