#include "game/screens/notifier.h"

#include "game/race/race_summary.h"
#include "game/screens/links.h"

#include <string.h>

static bool may_interrupt(const Notifier *notifier) {
    return screen_top(notifier->screens)->type->interruptible;
}

static const char *result_on_course(const Services *services, const Run *run) {
    return ui_format(services->ui, "%s on %s", ui_format_run(services->ui, run),
                     course_choice_title(services, course_choice_of(run->course)));
}

static void handle_verdict(const Services *services, const Race *race, const Notice *notice) {
    const Verdict *verdict = &notice->verdict;
    const Run *shown = race ? race->attempt.run : NULL;
    bool is_on_screen = shown && notice->run && blob_equal(shown->bytes, notice->run->bytes);
    if (!notice->run || is_on_screen) {
        return;
    }
    /* There the open board's rank would be taken for a place in the heat. */
    bool in_room = room_client_room(services->online->room) != NULL;
    if (verdict->status == VERDICT_REFUSED && !verdict_is_for_unknown_level(verdict)) {
        ui_say(services->ui, ICON_CROSS, "Your %s was refused: %s",
               result_on_course(services, notice->run), verdict->why.detail);
    } else if (verdict->status == VERDICT_STORED && !race && !in_room) {
        ui_say(services->ui, ICON_CHECK, "Your %s is verified: rank %u of %u",
               result_on_course(services, notice->run), verdict->rank, verdict->total);
    }
}

static void trust_key(void *context) {
    const Notifier *notifier = context;
    const Services *services = notifier->services;
    /* The key that was shown is the one agreed to. If it changed again, so does the question. */
    if (strcmp(notifier->asked_key, services->online->status->new_fingerprint) != 0) {
        return;
    }
    bool saved = strcmp(services->profile->settings.server, services->online->status->address) == 0;
    connection_trust_new_key(services->online->connection);
    if (saved) { /* it may have named the old key */
        text_store(services->profile->settings.server, SETTINGS_SERVER_SIZE,
                   services->online->status->address);
        profile_save_settings(services->profile);
    }
}

static void consider_key(Notifier *notifier, const OnlineStatus *status) {
    const Services *services = notifier->services;
    if (status->state != ONLINE_KEY_CHANGED || !may_interrupt(notifier) ||
        strcmp(notifier->asked_key, status->new_fingerprint) == 0) {
        return;
    }
    text_store(notifier->asked_key, SERVER_KEY_TEXT_SIZE, status->new_fingerprint);
    const char *text =
        ui_format(services->ui,
                  "It may have been set up afresh, or somebody may be posing as it. Trust the "
                  "new key only if its operator gives you the same one.\n\nWas  %s\nNow  %s",
                  status->fingerprint, status->new_fingerprint);
    question_open(notifier->screens,
                  (Question){"This server's key has changed", text, "Trust the new key",
                             "Stay offline", .risky = true, .accepted = trust_key},
                  notifier);
}

static void expect_arrival(Notifier *notifier) {
    notifier->told = ONLINE_CONNECTING;
    notifier->expects_arrival = true;
    notifier->asked_key[0] = notifier->no_invite[0] = '\0';
    notifier->has_asked_invite = false;
}

static bool enter_invite(void *context, const char *text, Error **error) {
    Notifier *notifier = context;
    ServerConnection *connection = notifier->services->online->connection;
    if (!connection_set_invite(connection, text, error)) {
        return false;
    }
    notifier->expects_arrival = true;
    connection_retry_now(connection);
    return true;
}

static void consider_invite(Notifier *notifier) {
    const char *why = notifier->no_invite;
    if (!*why || !may_interrupt(notifier)) {
        return;
    }
    const char *title =
        strcmp(why, INVITE_NEEDED) == 0 ? "A private server" : "That code did not work";
    if (strcmp(why, INVITE_NEEDED) != 0) {
        ui_say(notifier->services->ui, ICON_WARNING, "Not let in: %s", why);
    }
    prompt_open(
        notifier->screens,
        (Prompt){title,
                 "Enter your invitation's code or link. If you play here on another device, "
                 "enter a code from its Settings → Devices.",
                 "", PROTO_URL_SIZE, enter_invite},
        notifier);
    notifier->no_invite[0] = '\0';
    notifier->has_asked_invite = true;
}

static void mark_name_sent(const Services *services) {
    Settings *settings = &services->profile->settings;
    if (!services_are_solo(services) && strcmp(settings->sent_name, settings->name) != 0) {
        text_store(settings->sent_name, RUN_PLAYER_SIZE, settings->name);
        profile_save_settings(services->profile);
    }
}

static void handle_name(const Services *services, const Notice *notice) {
    const char *name = services->online->status->name;
    if (notice->failed) {
        ui_say(services->ui, ICON_WARNING, "You are still %s: %s", name, notice->text);
    }
    /* A name that was refused, or that a moderator replaced, is not asked for at each start. */
    if (strcmp(services->profile->settings.name, name) != 0) {
        text_store(services->profile->settings.name, RUN_PLAYER_SIZE, notice->failed ? "" : name);
        profile_save_settings(services->profile);
    }
}

static void handle_notice(Notifier *notifier, const Notice *notice) {
    const Services *services = notifier->services;
    Race *race = play_screen_race(notifier->screens);
    if (race) {
        race_handle_notice(race, notice);
    }
    switch (notice->kind) {
    case NOTICE_VERDICT:
        handle_verdict(services, race, notice);
        break;
    case NOTICE_NAMED:
        handle_name(services, notice);
        mark_name_sent(services);
        break;
    case NOTICE_NOT_INVITED:
        if (notice->failed || !notifier->has_asked_invite) {
            MESSAGE_SET_TEXT(notifier->no_invite, notice->text);
        }
        break;
    case NOTICE_CONNECTED:
        notifier->no_invite[0] = '\0';
        mark_name_sent(services);
        break;
    case NOTICE_SERVER_CHANGED:
        if (*notice->text) {
            ui_say(services->ui, ICON_LIVE, "%s", notice->text);
        }
        break;
    case NOTICE_NAME_LOST:
        services->profile->settings.name[0] = '\0';
        profile_save_settings(services->profile);
        break;
    case NOTICE_IDENTITY:
        ui_say(services->ui, notice->failed ? ICON_WARNING : ICON_CHECK, "%s", notice->text);
        break;
    case NOTICE_RECOVERED:
        ui_say(services->ui, ICON_GHOST, "Recovered an interrupted run: %s",
               result_on_course(services, notice->run));
        break;
    case NOTICE_EMOTE:
        ui_say(services->ui, ICON_GHOST, "%s", notice->text);
        break;
    case NOTICE_ROOM_REFUSED:
    case NOTICE_TROUBLE:
        ui_say(services->ui, ICON_WARNING, "%s", notice->text);
        break;
    default:
        break;
    }
}

static void tell_connection(Notifier *notifier, const OnlineStatus *status) {
    const Services *services = notifier->services;
    if (status->state == ONLINE_CONNECTING || status->state == ONLINE_NO_SERVER ||
        status->state == notifier->told) {
        return;
    }
    toasts_withdraw(&services->ui->toasts, "Offline: ");
    toasts_withdraw(&services->ui->toasts, "Connected to ");
    if (status->state == ONLINE_KEY_CHANGED && may_interrupt(notifier)) {
        /* The question says it. */
    } else if (status->state != ONLINE_CONNECTED) {
        ui_say(services->ui, ICON_WARNING, "Offline: %s", status->problem);
    } else if (notifier->told != ONLINE_CONNECTING || notifier->expects_arrival) {
        ui_say(services->ui, ICON_CHECK, "Connected to %s",
               status->solo ? "your own server" : status->server_name);
    }
    notifier->told = status->state;
    notifier->expects_arrival = false;
}

void notifier_update(Notifier *notifier, Notices *notices) {
    const Services *services = notifier->services;
    for (const Notice *notice; (notice = notices_next(notices));) {
        handle_notice(notifier, notice);
        services->ui->changed = true;
    }
    const OnlineStatus *status = services->online->status;
    tell_connection(notifier, status);
    consider_key(notifier, status);
    consider_invite(notifier);
    notifier_make_offers(notifier);
    if (room_client_room(services->online->room) && may_interrupt(notifier)) {
        room_screen_open(notifier->screens, services);
    }
}

static bool move_to_server(void *notifier, const char *text, Error **error) {
    const Services *services = ((Notifier *)notifier)->services;
    const char *address = link_server_address(services->ui, text);
    if (!connection_choose_server(services->online->connection, *address ? address : NULL, error)) {
        return false;
    }
    if (strstr(text, INVITE_QUERY)) {
        connection_set_invite(services->online->connection, text, NULL);
    }
    text_store(services->profile->settings.server, SETTINGS_SERVER_SIZE, address);
    profile_save_settings(services->profile);
    expect_arrival(notifier);
    return true;
}

void notifier_ask_server(Screen *asker) {
    Prompt prompt = {"Join a server",
                     "Enter the address or link that its host gave you, or nothing to play solo.",
                     asker->services->online->status->address, SETTINGS_SERVER_SIZE,
                     move_to_server};
    prompt_open(asker->stack, prompt, asker->services->notifier);
}

void notifier_leave_server(Screen *asker) {
    move_to_server(asker->services->notifier, "", NULL);
}

void notifier_retry_connection(Screen *asker) {
    expect_arrival(asker->services->notifier);
    connection_retry_now(asker->services->online->connection);
}
