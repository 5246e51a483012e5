#include "host/settings.h"

#include "base/number.h"
#include "base/terms.h"
#include "base/text.h"
#include "host/log.h"
#include "net/address.h"
#include "os/ini.h"
#include "proto/bounds.h"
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

typedef struct {
    const char *key, *initial;
    SettingField field;
    const char *meaning;
} Setting;

static const char *const bot_words[] = {"nobody", "loopback", "anyone"};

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
    {"server.name", "Ghostclimb", TEXT(policy.name, PROTO_NAME_SIZE),
     "Shown to players and on the web pages."},
    {"server.data", "", PLAIN(KIND_PATH, data),
     "The data folder, as `--data`. Unset, it is `ghostclimb-server` in the user's data folder."},
    {"server.listen", "127.0.0.1:24816", PLAIN(KIND_ADDRESS, listen),
     "The game's UDP address, as `--listen`. Port 0 picks a free one."},
    {"server.public_address", "", PLAIN(KIND_ADDRESS, public_address),
     "The address that players are told to join, where it is not the machine's own."},
    {"server.levels", "", PLAIN(KIND_PATH, levels),
     "A folder of Tiled maps to rank and hand out. Unset, it is `levels` in the data folder."},
    {"server.bots", "loopback", CHOICE(policy.bots, bot_words),
     "Whose `bot` and `edited` runs are taken."},
    {"server.log_level", "info", CHOICE(log_level, log_level_names),
     "The least grave messages to log. Only `debug` shows players' addresses."},

    {"web.listen", "", PLAIN(KIND_LISTENER, http),
     "The TCP address of the site and its WebSocket, as `--http`. `[::]:PORT` is IPv6 too. Unset, "
     "it has the game's port number, on loopback "
     "unless `--host` is given."},
    {"web.metrics", "off", PLAIN(KIND_LISTENER, metrics),
     "The TCP address of `/metrics`, as `--metrics`."},
    {"web.url", "", CHECKED(web.url, web_check_url),
     "Where visitors find the site, such as `https://example.org/climb`. Players' links start with "
     "it. Set it behind a proxy."},
    {"web.trusted_proxies", "", CHECKED(web.trusted_proxies, web_check_proxies),
     "Addresses and networks, parted by commas, whose `X-Forwarded-For` is believed."},
    {"web.connections", "512", NUMBER(web.connections, 1, 65536),
     "Connections to the site at once, not counting players' WebSockets."},
    {"web.timeout_seconds", "15", NUMBER(web.timeout_seconds, 1, 3600),
     "The time that a connection has for each request."},

    {"limits.connections", "13000", NUMBER(connections, 1, WS_MAX_PEERS),
     "Players' connections at once, over UDP and WebSocket together. UDP has at most 4,095."},
    {"limits.queued_kib", "65536", LIMIT(policy.queued_kib),
     "KiB held for all uploads, downloads and live runs."},
    {"limits.copy_memory_mib", "32", NUMBER(copy_memory_mib, 1, 2048),
     "MiB for remembering whose each stretch of a run is."},
    {"limits.database_mib", "0", NUMBER(database_mib, 0, 1 << 23),
     "MiB at which the database counts as full."},
    {"limits.free_disk_mib", "256", NUMBER(free_disk_mib, 0, 1 << 23),
     "MiB of the disk to leave free, or a tenth of the disk if that is less."},
    {"limits.loopback", "no", PLAIN(KIND_SWITCH, policy.limit_loopback),
     "Whether the `address` limits apply to loopback addresses too."},

    {"peer.submissions", "600", RATE(peer, LIMIT_SUBMISSIONS), "Uploads and live starts a minute."},
    {"peer.ticks", "20000000", RATE(peer, LIMIT_TICKS), "Ticks of uploads simulated a minute."},
    {"peer.boards", "240", RATE(peer, LIMIT_BOARDS), "New boards an hour."},
    {"peer.renames", "10", RATE(peer, LIMIT_RENAMES), "Changes of name an hour."},
    {"peer.guesses", "5", RATE(peer, LIMIT_GUESSES), "Wrong join or recovery codes a minute."},
    {"peer.device_changes", "60", RATE(peer, LIMIT_DEVICES),
     "Codes made or used, and devices removed, an hour."},
    {"peer.requests", "1200", RATE(peer, LIMIT_REQUESTS),
     "Requests for boards, ghosts and rooms a minute."},
    {"peer.download_kib", "32768", RATE(peer, LIMIT_DOWNLOADS), "KiB of ghosts a minute."},
    {"peer.messages", "20000", RATE(peer, LIMIT_MESSAGES),
     "Messages of any kind a minute. Past this the connection is closed."},
    {"peer.stored_kib", "16384", RATE(peer, LIMIT_STORED), "KiB of runs stored in any 24 hours."},
    {"peer.queued_kib", "8192", LIMIT(policy.peer.queued_kib),
     "KiB held for one connection's uploads, downloads and live run."},

    {"address.connections", "256", LIMIT(address_connections),
     "Players' connections at once, of both kinds."},
    {"address.handshakes", "600", RATE(address, LIMIT_HANDSHAKES), "New connections a minute."},
    {"address.identities", "300", RATE(address, LIMIT_IDENTITIES), "New players an hour."},
    {"address.submissions", "3000", RATE(address, LIMIT_SUBMISSIONS),
     "Uploads and live starts a minute."},
    {"address.ticks", "60000000", RATE(address, LIMIT_TICKS),
     "Ticks of uploads simulated a minute."},
    {"address.boards", "1200", RATE(address, LIMIT_BOARDS), "New boards an hour."},
    {"address.renames", "300", RATE(address, LIMIT_RENAMES), "Changes of name an hour."},
    {"address.guesses", "20", RATE(address, LIMIT_GUESSES),
     "Wrong join or recovery codes a minute."},
    {"address.device_changes", "600", RATE(address, LIMIT_DEVICES),
     "Codes made or used, and devices removed, an hour."},
    {"address.requests", "12000", RATE(address, LIMIT_REQUESTS),
     "Requests for boards, ghosts and rooms a minute."},
    {"address.download_kib", "131072", RATE(address, LIMIT_DOWNLOADS), "KiB of ghosts a minute."},
    {"address.messages", "300000", RATE(address, LIMIT_MESSAGES), "Messages of any kind a minute."},
    {"address.stored_kib", "65536", RATE(address, LIMIT_STORED),
     "KiB of runs stored in any 24 hours."},
    {"address.queued_kib", "16384", LIMIT(policy.address.queued_kib),
     "KiB held for its uploads, downloads and live runs."},
    {"address.web_connections", "64", LIMIT(web.address_connections),
     "Connections to the site at once."},
    {"address.web_requests", "1200", LIMIT(web.address_requests), "Requests to the site a minute."},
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
        g_string_append(text, " |\n");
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
