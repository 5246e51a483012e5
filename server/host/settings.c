#include "host/settings.h"

#include "admin/url_arguments.h"
#include "base/number.h"
#include "base/terms.h"
#include "base/text.h"
#include "database/postgres.h"
#include "host/log.h"
#include "net/address.h"
#include "news/webhook.h"
#include "os/ini.h"
#include "os/unicode.h"
#include "proto/bounds.h"
#include "replay/course_spec.h"
#include "websocket/server.h"

#include <string.h>

typedef enum {
    KIND_TEXT,     /* char *, of `min` to `max` bytes */
    KIND_PATH,     /* char * */
    KIND_ADDRESS,  /* char *: HOST[:PORT] */
    KIND_LISTENER, /* char *: the same, [IPV6][:PORT], or "off" */
    KIND_NUMBER,   /* uint32_t, from `min` to `max` */
    KIND_SWITCH,   /* bool */
    KIND_CHOICE    /* uint32_t: an index into `choices` */
} SettingKind;

typedef struct {
    SettingKind kind;
    size_t offset;
    uint32_t min, max;
    Terms choices;
    bool (*check)(const char *text, Error **error); /* of KIND_TEXT, or NULL */
} SettingField;

typedef enum {
    AT_RELOAD,
    AT_START
} SettingTime;

typedef struct {
    const char *key, *initial;
    SettingTime applies;
    SettingField field;
    const char *meaning;
} Setting;

static const char *const access_words[] = {"open", "invite"};
static const char *const bot_words[] = {"nobody", "loopback", "anyone"};

static bool check_featured(const char *text, Error **error) {
    CourseSpec spec;
    return !*text || (course_spec_parse(&spec, text, unicode_fold, error) &&
                      (spec.kind == SPEC_CLIMB || spec.kind == SPEC_LEVEL ||
                       terms_expected("a tower with its seed, or level:NAME", text, error)));
}

static bool check_store_url(const char *text, Error **error) {
    return !*text || db_check_url(text, error);
}

#define FIELD(kind_, member, ...)                                                                  \
    { .offset = offsetof(ServerSettings, member), .kind = kind_, __VA_ARGS__ }
#define PLAIN(kind, member) FIELD(kind, member, .min = 0)
#define TEXT(member, size) FIELD(KIND_TEXT, member, .min = 1, .max = (size)-1)
#define CHECKED(member, function) FIELD(KIND_TEXT, member, .max = 1 << 20, .check = (function))
#define NUMBER(member, least, most) FIELD(KIND_NUMBER, member, .min = (least), .max = (most))
#define CHOICE(member, words) FIELD(KIND_CHOICE, member, .choices = TERMS(words))
#define LIMIT(member) NUMBER(member, 0, UINT32_MAX)
#define RATE(party, kind) LIMIT(policy.party.rates[kind])

static const Setting table[] = {
    {"server.name", "Ghostclimb", AT_RELOAD, TEXT(policy.name, PROTO_NAME_SIZE),
     "Shown in the game and on the site."},
    {"server.motd", "", AT_RELOAD, FIELD(KIND_TEXT, policy.motd, .max = PROTO_MOTD_SIZE - 1),
     "The message of the day."},
    {"server.featured", "", AT_RELOAD,
     FIELD(KIND_TEXT, policy.featured, .max = COURSE_NAME_SIZE - 1, .check = check_featured),
     "A course to offer first, such as `level:cave`."},
    {"server.access", "open", AT_RELOAD, CHOICE(policy.access, access_words),
     "Whether newcomers need an invitation, to play or see the site."},
    {"server.data", "", AT_START, PLAIN(KIND_PATH, data),
     "As `--data`. Unset, `ghostclimb-server` in the user's data folder."},
    {"server.listen", "127.0.0.1:24816", AT_START, PLAIN(KIND_ADDRESS, listen),
     "The game's UDP address, as `--listen`. Port 0 picks one."},
    {"server.public_address", "", AT_RELOAD, PLAIN(KIND_ADDRESS, web.public_address),
     "What players are told to join, if not the machine's address."},
    {"server.own_address", "", AT_RELOAD, PLAIN(KIND_ADDRESS, own_address),
     "Leads desktops to this server alone, for its rooms. Unset, `public_address`."},
    {"server.levels", "", AT_RELOAD, PLAIN(KIND_PATH, levels),
     "A folder of Tiled maps. Unset, the data folder's `levels`."},
    {"server.bots", "loopback", AT_RELOAD, CHOICE(policy.bots, bot_words),
     "Whose `bot` and `edited` runs are taken."},
    {"server.drain_seconds", "600", AT_RELOAD, NUMBER(drain_seconds, 0, 86400),
     "How long `admin drain` waits for runs and matches."},
    {"server.log_level", "info", AT_RELOAD, CHOICE(log_level, log_level_names),
     "Only `debug` logs players' addresses."},

    {"web.listen", "", AT_START, PLAIN(KIND_LISTENER, http),
     "The site's TCP address, as `--http`; `[::]:PORT` adds IPv6. Unset, the game's port, on "
     "loopback without `--host`."},
    {"web.metrics", "off", AT_START, PLAIN(KIND_LISTENER, metrics),
     "The address of `/metrics`, as `--metrics`."},
    {"web.url", "", AT_RELOAD, CHECKED(web.url, web_check_url),
     "The site's public URL, which starts players' links. Set it behind a proxy."},
    {"web.download_url", "", AT_RELOAD, CHECKED(web.download_url, web_check_url),
     "The home page's link to the desktop game."},
    {"web.trusted_proxies", "", AT_RELOAD, CHECKED(web.trusted_proxies, web_check_proxies),
     "Comma-separated addresses and networks whose `X-Forwarded-For` is believed."},
    {"web.connections", "512", AT_START, NUMBER(web.connections, 1, 65536),
     "Connections to the site, besides WebSockets."},
    {"web.timeout_seconds", "15", AT_START, NUMBER(web.timeout_seconds, 1, 3600),
     "The time for each request."},

    {"store.url", "", AT_START, CHECKED(store_url, check_store_url),
     "A PostgreSQL database that servers share. Keep it secret."},

    {"announce.webhook", "", AT_RELOAD, CHECKED(webhook, webhook_check_url),
     "A Discord webhook for records and results. Keep it secret."},

    {"limits.connections", "13000", AT_START, NUMBER(connections, 1, WS_MAX_PEERS),
     "Players at once, at most 4,095 of them over UDP."},
    {"limits.queued_kib", "65536", AT_RELOAD, LIMIT(policy.queued_kib),
     "Memory for all uploads, downloads and live runs."},
    {"limits.copy_memory_mib", "32", AT_START, NUMBER(copy_memory_mib, 1, 2048),
     "Memory for recognising copies."},
    {"limits.database_mib", "0", AT_START, NUMBER(database_mib, 0, 1 << 23),
     "The size at which the database is full."},
    {"limits.free_disk_mib", "256", AT_START, NUMBER(free_disk_mib, 0, 1 << 23),
     "Disk to leave free, at most a tenth."},
    {"limits.loopback", "no", AT_START, PLAIN(KIND_SWITCH, policy.limit_loopback),
     "Whether `address` limits apply to loopback."},

    {"peer.submissions", "600", AT_RELOAD, RATE(peer, LIMIT_SUBMISSIONS),
     "Uploads and live starts a minute."},
    {"peer.ticks", "20000000", AT_RELOAD, RATE(peer, LIMIT_TICKS), "Uploaded ticks a minute."},
    {"peer.boards", "240", AT_RELOAD, RATE(peer, LIMIT_BOARDS), "New boards an hour."},
    {"peer.renames", "10", AT_RELOAD, RATE(peer, LIMIT_RENAMES), "Renamings an hour."},
    {"peer.reports", "10", AT_RELOAD, RATE(peer, LIMIT_REPORTS), "Reports an hour."},
    {"peer.guesses", "5", AT_RELOAD, RATE(peer, LIMIT_GUESSES), "Wrong device codes a minute."},
    {"peer.device_changes", "60", AT_RELOAD, RATE(peer, LIMIT_DEVICES),
     "Device codes and removals an hour."},
    {"peer.requests", "1200", AT_RELOAD, RATE(peer, LIMIT_REQUESTS),
     "Board, ghost and room requests a minute."},
    {"peer.download_kib", "32768", AT_RELOAD, RATE(peer, LIMIT_DOWNLOADS),
     "KiB of ghosts a minute."},
    {"peer.messages", "20000", AT_RELOAD, RATE(peer, LIMIT_MESSAGES),
     "Messages a minute, past which the connection closes."},
    {"peer.stored_kib", "16384", AT_RELOAD, RATE(peer, LIMIT_STORED),
     "KiB stored in any 24 hours."},
    {"peer.queued_kib", "8192", AT_RELOAD, LIMIT(policy.peer.queued_kib),
     "Memory for one connection's transfers and live run."},

    {"address.connections", "256", AT_RELOAD, LIMIT(address_connections),
     "Players' connections at once."},
    {"address.handshakes", "600", AT_RELOAD, RATE(address, LIMIT_HANDSHAKES),
     "New connections a minute."},
    {"address.identities", "300", AT_RELOAD, RATE(address, LIMIT_IDENTITIES),
     "New players an hour."},
    {"address.submissions", "3000", AT_RELOAD, RATE(address, LIMIT_SUBMISSIONS),
     "Uploads and live starts a minute."},
    {"address.ticks", "60000000", AT_RELOAD, RATE(address, LIMIT_TICKS),
     "Uploaded ticks a minute."},
    {"address.boards", "1200", AT_RELOAD, RATE(address, LIMIT_BOARDS), "New boards an hour."},
    {"address.renames", "300", AT_RELOAD, RATE(address, LIMIT_RENAMES), "Renamings an hour."},
    {"address.reports", "60", AT_RELOAD, RATE(address, LIMIT_REPORTS), "Reports an hour."},
    {"address.guesses", "20", AT_RELOAD, RATE(address, LIMIT_GUESSES),
     "Wrong device codes a minute."},
    {"address.device_changes", "600", AT_RELOAD, RATE(address, LIMIT_DEVICES),
     "Device codes and removals an hour."},
    {"address.requests", "12000", AT_RELOAD, RATE(address, LIMIT_REQUESTS),
     "Board, ghost and room requests a minute."},
    {"address.download_kib", "131072", AT_RELOAD, RATE(address, LIMIT_DOWNLOADS),
     "KiB of ghosts a minute."},
    {"address.messages", "300000", AT_RELOAD, RATE(address, LIMIT_MESSAGES), "Messages a minute."},
    {"address.stored_kib", "65536", AT_RELOAD, RATE(address, LIMIT_STORED),
     "KiB stored in any 24 hours."},
    {"address.queued_kib", "16384", AT_RELOAD, LIMIT(policy.address.queued_kib),
     "Memory for its transfers and live runs."},
    {"address.web_connections", "64", AT_RELOAD, LIMIT(web.address_connections),
     "Site connections at once."},
    {"address.web_requests", "1200", AT_RELOAD, LIMIT(web.address_requests),
     "Site requests a minute."},
};

static bool holds_text(const SettingField *field) {
    return field->kind <= KIND_LISTENER;
}

static bool check_text(const SettingField *field, const char *value, Error **error) {
    AUTO_FREE char *printable = text_printable(value);
    ServerName name;
    if (field->kind == KIND_TEXT && (strlen(value) < field->min || strlen(value) > field->max ||
                                     strcmp(printable, value) != 0)) {
        return error_set(error, ERROR_USAGE, "expected printable text of %u to %u bytes",
                         field->min, field->max);
    }
    if (field->check) {
        return field->check(value, error);
    }
    if (field->kind == KIND_LISTENER) {
        return *value == '\0' || settings_is_off(value) || tcp_address_check(value, error);
    }
    return field->kind != KIND_ADDRESS || *value == '\0' || server_name_parse(&name, value, error);
}

static bool set_text(char **text, const SettingField *field, const char *value, const char *folder,
                     Error **error) {
    if (!check_text(field, value, error)) {
        return false;
    }
    g_free(*text);
    bool is_relative = field->kind == KIND_PATH && *value && !g_path_is_absolute(value);
    *text = folder && is_relative ? g_build_filename(folder, value, NULL) : g_strdup(value);
    return true;
}

static bool set_number(uint32_t *number, const SettingField *field, const char *value,
                       Error **error) {
    guint64 parsed = 0;
    if (!number_parse(value, field->min, field->max, &parsed)) {
        AUTO_FREE char *range =
            g_strdup_printf("a whole number from %u to %u", field->min, field->max);
        return terms_expected(range, value, error);
    }
    *number = (uint32_t)parsed;
    return true;
}

static bool set_field(ServerSettings *settings, const SettingField *field, const char *value,
                      const char *folder, Error **error) {
    void *member = (char *)settings + field->offset;
    if (holds_text(field)) {
        return set_text(member, field, value, folder, error);
    }
    if (field->kind == KIND_NUMBER) {
        return set_number(member, field, value, error);
    }
    if (field->kind == KIND_SWITCH) {
        return ini_parse_switch(value, member) || terms_expected("yes or no", value, error);
    }
    int choice = 0;
    bool known = terms_parse(field->choices, value, &choice, error);
    *(uint32_t *)member = (uint32_t)choice;
    return known;
}

/* The usual slip is a right name under a wrong section, or under none. */
static bool fail_unknown(const char *key, Error **error) {
    const char *name = strrchr(key, '.') ? strrchr(key, '.') + 1 : key;
    g_autoptr(GString) guesses = g_string_new(NULL);
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (g_ascii_strcasecmp(strchr(table[i].key, '.') + 1, name) == 0) {
            g_string_append(guesses, guesses->len > 0 ? " or " : "did you mean ");
            g_string_append(guesses, table[i].key);
        }
    }
    return error_set(error, ERROR_USAGE, "unknown setting '%s'; %s%s", key, guesses->str,
                     guesses->len > 0 ? "?" : "`ghostclimb-server --list-settings` lists them");
}

bool settings_set(ServerSettings *settings, const char *key, const char *value, const char *folder,
                  Error **error) {
    /* Other settings are quoted in errors, and shown to players. */
    if (url_is_in(key) || (url_is_in(value) && g_ascii_strcasecmp(key, "store.url") != 0)) {
        return error_set(error, ERROR_USAGE, "a database's URL belongs only in store.url");
    }
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (g_ascii_strcasecmp(table[i].key, key) == 0) {
            AUTO(Error) problem = NULL;
            return set_field(settings, &table[i].field, value, folder, &problem) ||
                   error_set(error, ERROR_USAGE, "%s: %s", table[i].key, problem->message);
        }
    }
    return fail_unknown(key, error);
}

ServerSettings *settings_new(void) {
    ServerSettings *settings = g_new0(ServerSettings, 1);
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        bool valid = set_field(settings, &table[i].field, table[i].initial, NULL, NULL);
        g_assert(valid);
    }
    return settings;
}

static size_t size_of(const SettingField *field) {
    return field->kind == KIND_SWITCH ? sizeof(bool) : sizeof(uint32_t);
}

void settings_update(ServerSettings *settings, const ServerSettings *fresh,
                     SettingsChanges *changes) {
    for (const Setting *setting = table; setting < table + COUNT_OF(table); setting++) {
        const SettingField *field = &setting->field;
        void *member = (char *)settings + field->offset;
        const void *wanted = (const char *)fresh + field->offset;
        if (holds_text(field) ? g_str_equal(*(char **)member, *(char *const *)wanted)
                              : memcmp(member, wanted, size_of(field)) == 0) {
            continue;
        }
        text_list_add(setting->applies == AT_START ? &changes->deferred : &changes->applied, "%s",
                      setting->key);
        if (setting->applies == AT_RELOAD && holds_text(field)) {
            g_free(*(char **)member);
            *(char **)member = g_strdup(*(char *const *)wanted);
        } else if (setting->applies == AT_RELOAD) {
            memcpy(member, wanted, size_of(field));
        }
    }
}

void settings_changes_clear(SettingsChanges *changes) {
    text_list_clear(&changes->applied);
    text_list_clear(&changes->deferred);
}

bool settings_is_off(const char *listener) {
    return g_ascii_strcasecmp(listener, "off") == 0;
}

char *settings_describe(void) {
    GString *text = g_string_new("| Setting | Default | Meaning |\n|---|---|---|\n");
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        const Setting *setting = &table[i];
        const char *quote = *setting->initial ? "`" : "";
        g_string_append_printf(text, "| `%s` | %s%s%s | %s", setting->key, quote,
                               *quote ? setting->initial : "unset", quote, setting->meaning);
        if (setting->field.kind == KIND_CHOICE) {
            AUTO_FREE char *choices = terms_list(setting->field.choices);
            g_string_append_printf(text, " One of %s.", choices);
        }
        g_string_append(text, setting->applies == AT_START ? " Needs a restart. |\n" : " |\n");
    }
    return g_string_free(text, FALSE);
}

void settings_free(ServerSettings *settings) {
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (holds_text(&table[i].field)) {
            g_free(G_STRUCT_MEMBER(char *, settings, table[i].field.offset));
        }
    }
    g_free(settings);
}
