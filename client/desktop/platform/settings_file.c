#include "desktop/platform/settings_file.h"

#include "base/macros.h"
#include "base/number.h"
#include "os/file.h"
#include "os/ini.h"

#include <string.h>

enum {
    MAX_FILE_SIZE = 65536
};

typedef struct {
    const char *key;
    size_t offset, size;
    enum {
        FIELD_TEXT,
        FIELD_NUMBER,
        FIELD_SWITCH,
        FIELD_KEYS
    } kind;
    unsigned range; /* the largest number, or the Device of keys */
    const char *comment;
} SettingField;

static bool parse_keys(const SettingField *field, void *value, const char *text, Error **error) {
    Scancode keys[BINDING_MAX_KEYS] = {0};
    size_t count = 0;
    g_auto(GStrv) names = g_strsplit_set(text, ", \t", -1);
    for (char **name = names; *name; name++) {
        if (!**name) {
            continue;
        }
        if (count == BINDING_MAX_KEYS) {
            return error_set(error, ERROR_USAGE, "takes at most %d keys", BINDING_MAX_KEYS);
        }
        keys[count] = scancode_from_name((Device)field->range, *name);
        if (keys[count++] == SCANCODE_NONE) {
            return error_set(error, ERROR_USAGE, "names no key called \"%.20s\"", *name);
        }
    }
    if (count == 0) {
        return error_set(error, ERROR_USAGE, "needs a key");
    }
    memcpy(value, keys, sizeof keys);
    return true;
}

static bool parse_value(const SettingField *field, void *value, const char *text, Error **error) {
    uint64_t number;
    switch (field->kind) {
    case FIELD_TEXT:
        if (strlen(text) >= field->size) {
            return error_set(error, ERROR_USAGE, "must be under %zu bytes", field->size);
        }
        text_store(value, field->size, text);
        return true;
    case FIELD_NUMBER:
        if (!number_parse(text, 0, field->range, &number)) {
            return error_set(error, ERROR_USAGE, "must be a number from 0 to %u", field->range);
        }
        *(unsigned *)value = (unsigned)number;
        return true;
    case FIELD_SWITCH:
        return ini_parse_switch(text, value) || error_set(error, ERROR_USAGE, "must be on or off");
    default:
        return parse_keys(field, value, text, error);
    }
}

static void format_value(const SettingField *field, const void *value, GString *text) {
    if (field->kind == FIELD_TEXT) {
        ini_append_value(text, value);
    } else if (field->kind == FIELD_NUMBER) {
        g_string_append_printf(text, "%u", *(const unsigned *)value);
    } else if (field->kind == FIELD_SWITCH) {
        g_string_append(text, *(const bool *)value ? "on" : "off");
    } else {
        const Scancode *keys = value;
        char name[SCANCODE_NAME_SIZE];
        for (size_t i = 0; i < BINDING_MAX_KEYS && keys[i]; i++) {
            g_string_append_printf(text, "%s%s", i ? ", " : "", scancode_name(keys[i], name));
        }
    }
}

#define AT(member) offsetof(Settings, member), sizeof(((Settings *)NULL)->member)
#define KEYS(device, binding) AT(keys[device][binding]), FIELD_KEYS, device

static const SettingField fields[] = {
    {"name", AT(name), FIELD_TEXT, 0, "Empty for a generated name"},
    {"server", AT(server), FIELD_TEXT, 0, "HOST:PORT, or empty to play solo"},
    {"volume", AT(volume), FIELD_NUMBER, 100, "0 to 100"},
    {"ghost_opacity", AT(ghost_opacity), FIELD_NUMBER, 100, NULL},
    {"crowd", AT(crowd), FIELD_NUMBER, SETTINGS_MAX_CROWD, "Ghosts beyond your rivals, 0 to 1000"},
    {"reduced_motion", AT(reduced_motion), FIELD_SWITCH, 0, "on or off"},
    {"fullscreen", AT(fullscreen), FIELD_SWITCH, 0, NULL},
    {"left", KEYS(DEVICE_KEYBOARD, BINDING_LEFT),
     "Up to three keys each, named by their place on a US keyboard"},
    {"right", KEYS(DEVICE_KEYBOARD, BINDING_RIGHT), NULL},
    {"jump", KEYS(DEVICE_KEYBOARD, BINDING_JUMP), NULL},
    {"retry", KEYS(DEVICE_KEYBOARD, BINDING_RETRY), NULL},
    {"pause", KEYS(DEVICE_KEYBOARD, BINDING_PAUSE), NULL},
    {"pad_left", KEYS(DEVICE_PAD, BINDING_LEFT),
     "Up to three buttons each, named by their place on an Xbox pad"},
    {"pad_right", KEYS(DEVICE_PAD, BINDING_RIGHT), NULL},
    {"pad_jump", KEYS(DEVICE_PAD, BINDING_JUMP), NULL},
    {"pad_retry", KEYS(DEVICE_PAD, BINDING_RETRY), NULL},
    {"pad_pause", KEYS(DEVICE_PAD, BINDING_PAUSE), NULL},
    {"offered", AT(offered), FIELD_TEXT, 0,
     "Servers for which you were already asked about uploading your bests"},
};

/* Sections mean nothing here, so players may group the settings as they like. */
static bool take_setting(void *settings, G_GNUC_UNUSED const char *section, const char *key,
                         const char *value, Error **error) {
    for (const SettingField *field = fields; field < fields + COUNT_OF(fields); field++) {
        if (g_ascii_strcasecmp(key, field->key) == 0) {
            bool parsed = parse_value(field, (char *)settings + field->offset, value, error);
            error_prefix(error, "%s ", field->key);
            return parsed;
        }
    }
    return error_set(error, ERROR_USAGE, "there is no setting called \"%.40s\"", key);
}

void settings_file_parse(Settings *settings, const char *text, size_t size, TextList *problems) {
    /* Only double quotes enclose a value: a name such as 'Ace' is written as it is. */
    ini_read(&(IniReader){"settings.ini", "\"", settings, take_setting}, text, size, problems);
}

char *settings_file_format(const Settings *settings) {
    GString *text = g_string_new("# Ghostclimb settings, version 1\n");
    for (const SettingField *field = fields; field < fields + COUNT_OF(fields); field++) {
        if (field->comment) {
            g_string_append_printf(text, "\n# %s\n", field->comment);
        }
        g_string_append_printf(text, "%s = ", field->key);
        format_value(field, (const char *)settings + field->offset, text);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

void settings_file_load(const char *path, Settings *settings, TextList *problems) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return;
    }
    AUTO_FREE char *copy = g_strconcat(path, ".bak", NULL);
    AUTO(Error) error = NULL;
    AUTO(Blob) text = file_read(path, MAX_FILE_SIZE, &error);
    if (!text) {
        text_list_add(problems, "%s", error->message);
        file_rename(path, copy, NULL);
        return;
    }
    settings_file_parse(settings, (const char *)text->data, text->size, problems);
    if (problems->count > 0) {
        file_write(copy, text->data, text->size, FILE_MODE_SHARED, NULL);
    }
}

bool settings_file_save(const char *path, const Settings *before, const Settings *after,
                        Error **error) {
    AUTO_CLEAR(TextList) problems = {0};
    Settings merged = *before;
    settings_file_load(path, &merged, &problems);
    for (const SettingField *field = fields; field < fields + COUNT_OF(fields); field++) {
        const char *value = (const char *)after + field->offset;
        if (memcmp(value, (const char *)before + field->offset, field->size) != 0) {
            memcpy((char *)&merged + field->offset, value, field->size);
        }
    }
    AUTO_FREE char *text = settings_file_format(&merged);
    return file_write(path, text, strlen(text), FILE_MODE_SHARED, error);
}
