#include "net/profile_folder.h"

#include "base/hex.h"
#include "base/terms.h"
#include "os/file.h"

#include <glib/gstdio.h>
#include <string.h>

#define IDENTITY_FILE "identity.key"
#define IDENTITY_TAG "ghostclimb-identity-1"
#define PINS_FILE "known_servers"

enum {
    MAX_FILE_SIZE = 1 << 20,
    KEY_TEXT_SIZE = 2 * KEY_SIZE + 1
};

char *profile_folder_path(const char *option) {
    return option ? g_strdup(option) : g_build_filename(g_get_user_data_dir(), "ghostclimb", NULL);
}

static FileLock *lock_folder(const char *folder, Error **error) {
    AUTO_FREE char *path = g_build_filename(folder, "identity.lock", NULL);
    return folder_make(folder, error) ? file_lock_take(path, true, error) : NULL;
}

static char **read_lines(const char *path, Error **error) {
    AUTO(Blob) bytes = file_read(path, MAX_FILE_SIZE, error);
    if (!bytes) {
        return NULL;
    }
    size_t size = bytes->size;
    const char *data = (const char *)bytes->data;
    AUTO_FREE char *text = g_utf8_make_valid(size > 0 ? data : "", (gssize)size);
    return g_regex_split_simple("\r\n|\r|\n", text + terms_bom_size(text), G_REGEX_RAW, 0);
}

/* The words before any comment, in lower case. */
static char **words_of(const char *line) {
    AUTO_FREE char *text = g_strstrip(g_ascii_strdown(line, (gssize)strcspn(line, "#")));
    return g_regex_split_simple("[ \t]+", text, G_REGEX_RAW, 0);
}

/* The public key stands beside the secret, so that a slip in copying is noticed. */
static bool parse_identity(char **words, Identity *identity) {
    uint8_t secret[KEY_SIZE];
    PlayerKey key;
    if (g_strv_length(words) != 3 || strcmp(words[0], IDENTITY_TAG) != 0 ||
        !hex_parse(secret, sizeof secret, words[1]) ||
        !hex_parse(key.bytes, sizeof key.bytes, words[2])) {
        return false;
    }
    *identity = identity_from_secret(secret);
    return player_key_equal(&identity->key, &key);
}

static bool read_identity(const char *path, Identity *identity, Error **error) {
    g_auto(GStrv) lines = read_lines(path, error);
    if (!lines) {
        return false;
    }
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = words_of(*line);
        if (parse_identity(words, identity)) {
            return true;
        }
    }
    return error_set(error, ERROR_IO,
                     "%s is not a Ghostclimb identity, or is damaged; get it again from an export, "
                     "or move it away to start as a new player",
                     path);
}

static bool write_identity(const char *path, const Identity *identity, Error **error) {
    char secret[KEY_TEXT_SIZE];
    char key[KEY_TEXT_SIZE];
    AUTO_FREE char *text = g_strdup_printf(
        "# Whoever has this file can play Ghostclimb as you. Keep it private.\n%s %s %s\n",
        IDENTITY_TAG, hex_format(secret, identity->signing_key, KEY_SIZE),
        hex_format(key, identity->key.bytes, KEY_SIZE));
    return file_write(path, text, strlen(text), FILE_MODE_PRIVATE, error);
}

bool profile_folder_identity(const char *folder, Identity *identity, Error **error) {
    AUTO(FileLock) lock = lock_folder(folder, error);
    if (!lock) {
        return false;
    }
    AUTO_FREE char *path = g_build_filename(folder, IDENTITY_FILE, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_chmod(path, FILE_MODE_PRIVATE); /* it may have been copied here by hand */
        return read_identity(path, identity, error);
    }
    uint8_t secret[KEY_SIZE];
    keys_random(secret, sizeof secret);
    *identity = identity_from_secret(secret);
    return write_identity(path, identity, error);
}

bool profile_folder_export(const char *folder, const char *path, Error **error) {
    AUTO_FREE char *own_path = g_build_filename(folder, IDENTITY_FILE, NULL);
    Identity identity;
    Identity there;
    if (!g_file_test(own_path, G_FILE_TEST_EXISTS)) {
        return error_set(error, ERROR_IO, "the profile in %s has no identity yet", folder);
    }
    if (!read_identity(own_path, &identity, error)) {
        return false;
    }
    if (g_file_test(path, G_FILE_TEST_EXISTS) &&
        !(read_identity(path, &there, NULL) && memcmp(&there, &identity, sizeof there) == 0)) {
        return error_set(error, ERROR_IO, "%s is already there; choose another name", path);
    }
    return write_identity(path, &identity, error);
}

/* Copies the present key file, whatever state it is in, to a name that is not yet taken. */
static bool keep_old_identity(const char *path, Error **error) {
    AUTO(Blob) old = file_read(path, MAX_FILE_SIZE, error);
    AUTO_FREE char *kept = NULL;
    for (unsigned number = 1; !kept || g_file_test(kept, G_FILE_TEST_EXISTS); number++) {
        g_free(kept);
        kept = g_strdup_printf("%s.old%u", path, number);
    }
    return old && file_write(kept, old->data, old->size, FILE_MODE_PRIVATE, error);
}

bool profile_folder_import(const char *folder, const char *path, Error **error) {
    Identity identity;
    AUTO(FileLock) lock = read_identity(path, &identity, error) ? lock_folder(folder, error) : NULL;
    AUTO_FREE char *own_path = g_build_filename(folder, IDENTITY_FILE, NULL);
    return lock &&
           (!g_file_test(own_path, G_FILE_TEST_EXISTS) || keep_old_identity(own_path, error)) &&
           write_identity(own_path, &identity, error);
}

static void append_pin(GString *text, const ServerName *server, const Fingerprint *key) {
    char fingerprint[FINGERPRINT_TEXT_SIZE];
    g_string_append_printf(text, "%s:%u %s\n", server->host, server->port,
                           fingerprint_format(fingerprint, key));
}

/* Gives `server` its first pin, if it has one, and appends those of other servers to `others`. A
 * line that cannot be read is an error: to skip it would be to trust whatever key that server shows
 * next. */
static bool read_pins(const char *path, ServerName *server, GString *others, Error **error) {
    g_auto(GStrv) lines =
        g_file_test(path, G_FILE_TEST_EXISTS) ? read_lines(path, error) : g_new0(char *, 1);
    for (size_t i = 0; lines && lines[i]; i++) {
        g_auto(GStrv) words = words_of(lines[i]);
        ServerName pin;
        if (!words[0]) {
            continue;
        }
        if (g_strv_length(words) != 2 || !server_name_parse(&pin, words[0], NULL) ||
            !fingerprint_parse(&pin.fingerprint, words[1])) {
            return error_set(
                error, ERROR_IO,
                "%s:%zu: expected HOST:PORT and a fingerprint; mend or delete that line", path,
                i + 1);
        }
        if (pin.port != server->port || strcmp(pin.host, server->host) != 0) {
            append_pin(others, &pin, &pin.fingerprint);
        } else if (!server->has_fingerprint) {
            server->fingerprint = pin.fingerprint;
            server->has_fingerprint = true;
        }
    }
    return lines != NULL;
}

bool profile_folder_find_pin(const char *folder, ServerName *server, Error **error) {
    AUTO_FREE char *path = g_build_filename(folder, PINS_FILE, NULL);
    g_autoptr(GString) others = g_string_new(NULL);
    return read_pins(path, server, others, error);
}

bool profile_folder_pin(const char *folder, const ServerName *server,
                        const Fingerprint *fingerprint, Error **error) {
    AUTO_FREE char *path = g_build_filename(folder, PINS_FILE, NULL);
    AUTO(FileLock) lock = lock_folder(folder, error);
    g_autoptr(GString) text =
        g_string_new("# The key that each server must show. Delete a line to forget it.\n");
    ServerName known = *server;
    known.has_fingerprint = false;
    if (!lock || !read_pins(path, &known, text, error)) {
        return false;
    }
    append_pin(text, server, fingerprint);
    return (known.has_fingerprint && fingerprint_equal(&known.fingerprint, fingerprint)) ||
           file_write(path, text->str, text->len, FILE_MODE_PRIVATE, error);
}
