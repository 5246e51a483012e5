#include "host/shared_store.h"

#include "admin/data_folder.h"
#include "base/text.h"
#include "database/postgres.h"
#include "store/admin_reader.h"
#include "store/store.h"

#include <string.h>

void shared_store_await(const ServerSettings *settings) {
    AUTO_FREE char *last_cause = NULL;
    while (*settings->store_url && !settings->is_solo) {
        AUTO(Error) error = NULL;
        db_close(db_open_postgres(settings->store_url, &error));
        if (!error) {
            return;
        }
        if (g_strcmp0(last_cause, error->message) != 0) {
            g_warning("waiting to start: %s", error->message);
            free(last_cause);
            last_cause = text_copy(error->message);
        }
        g_usleep(G_USEC_PER_SEC);
    }
}

static StoreIdentity identity_of(const ServerSecrets *secrets) {
    StoreIdentity identity;
    memcpy(identity.key, secrets->key, STORE_SECRET_SIZE);
    memcpy(identity.daily_secret, secrets->daily.bytes, STORE_SECRET_SIZE);
    return identity;
}

static void take_identity(ServerSecrets *secrets, const StoreIdentity *identity) {
    memcpy(secrets->key, identity->key, STORE_SECRET_SIZE);
    memcpy(secrets->daily.bytes, identity->daily_secret, STORE_SECRET_SIZE);
}

static bool check_nothing_is_hidden(const char *folder, Error **error) {
    AUTO(StoreReader) reader = store_reader_open(folder, NULL, error);
    StoreTotals totals;
    return reader && store_totals(reader, &totals, error) &&
           (totals.players == 0 ||
            error_set(error, ERROR_USAGE,
                      "%s/" STORE_FILE_NAME " has players, and was not moved to the database of "
                      "store.url; check the URL, bring them across with `ghostclimb-server admin "
                      "move-to`, or use another data folder",
                      folder));
}

/* Starting anyway would change the key that players have pinned, and once a player had joined,
 * move-to would refuse the database. */
static bool fail_emptied(const char *folder, Error **error) {
    return error_set(error, ERROR_USAGE,
                     "the database is empty, so it is not the one that %s was last used with; "
                     "check the URL, or restore a backup with `ghostclimb-server admin move-to`, "
                     "or use another data folder to start afresh",
                     folder);
}

static void warn_of_surprises(const ServerSettings *settings, bool was_shared) {
    const char *folder = settings->data;
    if (settings->is_url_remembered) {
        g_warning("store.url is unset, so the database that %s/" DATA_URL_FILE " names is used; "
                  "to go back to SQLite, restore a backup",
                  folder);
    } else if (!was_shared && data_folder_has(folder, STORE_FILE_NAME)) {
        g_warning("%s/" STORE_FILE_NAME " is not used, as store.url is set", folder);
    }
}

bool shared_store_check(const ServerSettings *settings, ServerSecrets *secrets, Error **error) {
    if (!*settings->store_url) {
        return true;
    }
    if (settings->is_solo) {
        return error_set(error, ERROR_USAGE, "--solo never uses a shared database, and %s",
                         settings->is_url_remembered ? "this data folder has been moved to one"
                                                     : "store.url names one");
    }
    StoreIdentity identity = identity_of(secrets);
    if (!store_read_identity(settings->store_url, &identity, &secrets->first_start, error)) {
        return false;
    }
    bool was_shared = data_folder_has(settings->data, DATA_URL_FILE);
    if (was_shared && secrets->first_start) {
        return fail_emptied(settings->data, error);
    }
    /* The key alone proves nothing: a restored backup has it, as has a folder whose copy moved. */
    bool was_moved = was_shared && memcmp(identity.key, secrets->key, KEY_SIZE) == 0;
    if (!was_moved && data_folder_has(settings->data, STORE_FILE_NAME) &&
        !check_nothing_is_hidden(settings->data, error)) {
        return false;
    }
    warn_of_surprises(settings, was_shared);
    take_identity(secrets, &identity);
    return true;
}

bool shared_store_join(const ServerSettings *settings, ServerSecrets *secrets, Error **error) {
    bool is_sound = shared_store_check(settings, secrets, error);
    if (is_sound && *settings->store_url && secrets->first_start) {
        StoreIdentity identity = identity_of(secrets);
        is_sound = store_claim_identity(settings->store_url, &identity, error);
        take_identity(secrets, &identity);
    }
    return is_sound;
}
