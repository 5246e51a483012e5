#include "core/players/devices.h"

#include "base/date.h"

enum {
    FLOOD_MS = 15 * MINUTE_MS /* for which codes stay long */
};

/* The ids of the shared meters that all the world spends from. */
enum {
    METER_GUESSES = 1,
    METER_FLOOD /* codes are long until it has rested */
};

static const Rate guess_rate = {DEVICES_GUESSES_A_MINUTE, MINUTE_MS};
static const Rate flood_rate = {FLOOD_MS, FLOOD_MS};

typedef struct {
    Devices *devices;
    Peer *peer;
    uint32_t request;
    size_t guessed_letters; /* of a code that was paid for as a wrong one; or 0 */
    StoreDevicesRequest asked;
} DevicesJob;

static int64_t flood_left_ms(const Devices *devices, const Peer *peer) {
    Meter flood = shared_meters_get(devices->meters, METER_FLOOD);
    return CLAMP(meter_rested_ms(&flood) - peer_now_ms(peer), 0, FLOOD_MS);
}

static void make_code(Devices *devices, const Peer *peer, DeviceAction *action) {
    uint64_t random[RECOVERY_CODE_LETTERS / sizeof(uint64_t)];
    for (size_t i = 0; i < G_N_ELEMENTS(random); i++) {
        const uint64_t unique[] = {devices->codes_made, i, (uint64_t)peer->list->now.unix_ms};
        random[i] = keyed_hash(devices->hash_key, unique, sizeof unique);
    }
    devices->codes_made++;
    size_t letters = action->verb == DEVICES_MAKE_RECOVERY_CODE ? RECOVERY_CODE_LETTERS
                     : flood_left_ms(devices, peer) > 0         ? LONG_JOIN_CODE_LETTERS
                                                                : JOIN_CODE_LETTERS;
    device_code_make(action->code, (const uint8_t *)random, letters);
}

/* In advance, or a burst of guesses would pass before one was counted. */
static bool pay_for_guess(DevicesJob *job, const char *typed, Why *why) {
    Devices *devices = job->devices;
    Account *account = &job->peer->account;
    int64_t now_ms = peer_now_ms(job->peer);
    AUTO(Error) error = NULL;
    size_t letters = device_code_parse(job->asked.action.code, typed, &error);
    if (!letters) {
        *why = message_why("wrong_code", "%s", error->message);
        return false;
    }
    /* A merge writes the player's runs again, and is charged for that. */
    if (!account_spend(account, LIMIT_STORED, 0, why) ||
        !account_spend(account, LIMIT_GUESSES, 1, why)) {
        return false;
    }
    Meter guesses = shared_meters_get(devices->meters, METER_GUESSES);
    if (letters == JOIN_CODE_LETTERS && meter_wait_ms(&guesses, guess_rate, 1, now_ms) > 0) {
        shared_meters_spend(devices->meters, METER_FLOOD, flood_rate,
                            (uint32_t)(FLOOD_MS - flood_left_ms(devices, job->peer)));
        account_refund(account, LIMIT_GUESSES, 1);
        *why =
            message_why("flooded", "somebody is guessing at short codes; make a new code on your "
                                   "other device, and that one will work");
        return false;
    }
    shared_meters_spend(devices->meters, METER_GUESSES, guess_rate, letters == JOIN_CODE_LETTERS);
    job->guessed_letters = letters;
    return true;
}

static Failure failure_of(StoreDevicesStatus status) {
    switch (status) {
    case STORE_DEVICES_WRONG_CODE:
        return (Failure){
            .why = message_why("wrong_code", "that code is mistyped, used up or too old")};
    case STORE_DEVICES_OWN_CODE:
        return (Failure){
            .why = message_why("own_code", "that code is your own; enter it on the other device")};
    case STORE_DEVICES_BANNED:
        return (Failure){.why = message_why("banned", "that player is banned from this server")};
    case STORE_DEVICES_TOO_MANY:
        return (Failure){
            .why = message_why("too_many",
                               "a player can have %d devices; remove one, and make a new code",
                               PROTO_MAX_DEVICES)};
    case STORE_DEVICES_NO_SUCH:
        return (Failure){.why = message_why("not_found", "that device is no longer one of yours")};
    case STORE_DEVICES_LAST:
        return (Failure){
            .why = message_why("last_device",
                               "that is your only device, and you have no recovery code")};
    default:
        return (Failure){true,
                         message_why("storage", "the server cannot save that just now; try later")};
    }
}

static bool is_listed(const StoreDevices *devices, const PlayerKey *key) {
    for (size_t i = 0; i < devices->count; i++) {
        if (player_key_equal(&devices->items[i].key, key)) {
            return true;
        }
    }
    return false;
}

static int32_t day_of(int64_t unix_seconds) {
    return (int32_t)(unix_seconds / DATE_SECONDS_PER_DAY);
}

void devices_send_list(Peer *peer, uint32_t request, const StoreDevices *devices,
                       const char *code) {
    DeviceEntry entries[PROTO_MAX_DEVICES];
    for (size_t i = 0; i < devices->count; i++) {
        const StoreDevice *device = &devices->items[i];
        entries[i] =
            (DeviceEntry){device->key, device->kind, day_of(device->joined_at),
                          day_of(device->seen_at), player_key_equal(&device->key, &peer->device)};
    }
    Message message = {MSG_DEVICES, request,
                       .devices = {entries, devices->count, day_of(devices->recovery_made_at), ""}};
    MESSAGE_SET_TEXT(message.devices.code, code);
    peer_send(peer, &message);
}

void devices_dismiss(Peer *peer, bool has_joined) {
    Why why =
        has_joined
            ? message_why(REASON_DEVICE_JOINED, "this device has joined another player")
            : message_why(REASON_DEVICE_REMOVED, "this device has been removed from its player");
    peer_dismiss(peer, (Failure){true, why});
}

/* A newcomer to a private server has only this code to get in with, so is sent away. */
static void refuse(const DevicesJob *job, Failure failure) {
    if (job->asked.only_joins) {
        MESSAGE_SET_TEXT(failure.why.reason, REASON_NOT_INVITED);
        peer_dismiss(job->peer, failure);
    } else {
        peer_fail(job->peer, job->request, failure);
    }
}

static void on_answered(void *data) {
    AUTO_FREE DevicesJob *job = data;
    AUTO(Peer) peer = job->peer;
    const StoreDevicesRequest *asked = &job->asked;
    DeviceVerb verb = asked->action.verb;
    peer->device_acts_pending--;
    if (job->guessed_letters && asked->status != STORE_DEVICES_WRONG_CODE) {
        account_refund(&peer->account, LIMIT_GUESSES, 1);
        account_charge(&peer->account, LIMIT_DEVICES, 1);
        shared_meters_refund(job->devices->meters, METER_GUESSES, guess_rate,
                             job->guessed_letters == JOIN_CODE_LETTERS);
    }
    if (asked->status != STORE_DEVICES_OK) {
        refuse(job, failure_of(asked->status));
        return;
    }
    devices_send_list(peer, job->request, &asked->devices,
                      verb == DEVICES_ENTER_CODE ? "" : asked->action.code);
    account_charge(&peer->account, LIMIT_STORED, (uint32_t)(asked->moved_bytes / 1024));
    /* The player's other connections hear of it through rechecks.h. */
    bool is_kept = is_listed(&asked->devices, &peer->device);
    if (!is_kept || !player_key_equal(&peer->player, &asked->player.key)) {
        devices_dismiss(peer, is_kept);
    }
}

void devices_act(Devices *devices, Peer *peer, const Message *message) {
    const DeviceAction *action = &message->device_action;
    DevicesJob *job = g_new(DevicesJob, 1);
    *job = (DevicesJob){devices, peer, message->request,
                        .asked = {{.key = peer->device,
                                   .may_join = !peer->is_stored,
                                   .now = clock_unix_seconds(peer->list->now)},
                                  .action = *action,
                                  .only_joins = peer->login != LOGIN_DONE}};
    if (!peer->is_stored) {
        MESSAGE_SET_TEXT(job->asked.asker.wish, peer->name);
    }
    /* A code that is entered counts as a change only once it proves right. */
    uint32_t cost = action->verb != DEVICES_ENTER_CODE;
    Failure failure = {.retry = true};
    if ((action->verb != DEVICES_LIST &&
         !account_spend(&peer->account, LIMIT_DEVICES, cost, &failure.why)) ||
        (action->verb == DEVICES_ENTER_CODE && !pay_for_guess(job, action->code, &failure.why))) {
        refuse(job, failure);
        g_free(job);
        return;
    }
    if (action->verb == DEVICES_MAKE_JOIN_CODE || action->verb == DEVICES_MAKE_RECOVERY_CODE) {
        make_code(devices, peer, &job->asked.action);
    }
    peer_ref(peer)->device_acts_pending++;
    if (!store_manage_devices(devices->logins->store, &job->asked, on_answered, job)) {
        job->asked.status = STORE_DEVICES_RETRY;
        on_answered(job);
    }
}
