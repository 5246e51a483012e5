/* Every setting, in one table that gives the defaults, checks values and writes the manual. */
#pragma once

#include "base/error.h"
#include "core/limits/policy.h"
#include "web/http/options.h"

/* Text is never NULL; "" means unset. */
typedef struct {
    char *data, *levels;
    char *listen, *http, *metrics;
    char *own_address;
    char *webhook, *store_url; /* secrets */
    uint32_t log_level;        /* a LogLevel */
    uint32_t drain_seconds;
    uint32_t connections, address_connections;
    uint32_t copy_memory_mib, database_mib, free_disk_mib;
    bool is_solo;           /* a game's own server: by --solo, and no setting */
    bool is_url_remembered; /* store_url is the data folder's, as no setting gave one */
    Policy policy;
    WebOptions web;
} ServerSettings;

/* With the defaults. */
ServerSettings *settings_new(void);

/* `key` is "section.name", in any case. A relative path in `value` starts from `folder`, or from
 * the working folder if that is NULL. */
bool settings_set(ServerSettings *settings, const char *key, const char *value, const char *folder,
                  Error **error);

/* The keys of settings that differ. Their values are left out, as one may be a secret. */
typedef struct {
    TextList applied, deferred; /* the latter need a restart */
} SettingsChanges;

/* Takes from `fresh` what a running server can change. */
void settings_update(ServerSettings *settings, const ServerSettings *fresh,
                     SettingsChanges *changes);
void settings_changes_clear(SettingsChanges *changes);
DEFINE_AUTO_CLEAR(SettingsChanges, settings_changes_clear)

/* Whether `http` or `metrics` says not to listen. */
bool settings_is_off(const char *listener);

/* The table in docs/settings.md. Free with g_free(). */
char *settings_describe(void);

void settings_free(ServerSettings *settings);
DEFINE_AUTO(ServerSettings, settings_free)
