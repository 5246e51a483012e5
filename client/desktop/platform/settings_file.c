#include "desktop/platform/settings_file.h"

#include "base/number.h"
#include "os/file.h"
#include "os/ini.h"

#include <string.h>

#define NO_KEYS "none"

enum {
    MAX_FILE_SIZE = 65536
};

static bool parse_keys(const SettingField *field, void *value, const char *text, Error **error) {
    Scancode keys[BINDING_MAX_KEYS] = {0};
    size_t count = 0;
    g_auto(GStrv) names = g_strsplit_set(text, ", \t", -1);
    bool none = text_equal_any_case(text, NO_KEYS);
    for (char **name = names; *name && !none; name++) {
        if (!**name) {
            continue;
        }
        if (count == BINDING_MAX_KEYS) {
            return error_set(error, ERROR_USAGE, "takes at most %d keys", BINDING_MAX_KEYS);
        }
        keys[count] = scancode_from_name((Controller)field->range, *name);
        if (keys[count++] == SCANCODE_NONE) {
            return error_set(error, ERROR_USAGE, "names no key called \"%.20s\"", *name);
        }
    }
    if (count == 0 && !none) {
        return error_set(error, ERROR_USAGE, "needs a key, or " NO_KEYS);
    }
    memcpy(value, keys, sizeof keys);
    return true;
}

static bool parse_value(const SettingField *field, void *value, const char *text, Error **error) {
    uint64_t number;
    switch (field->kind) {
    case SETTING_TEXT:
        if (strlen(text) >= field->size) {
            return error_set(error, ERROR_USAGE, "must be under %zu bytes", field->size);
        }
        text_store(value, field->size, text);
        return true;
    case SETTING_NUMBER:
        if (!number_parse(text, 0, field->range, &number)) {
            return error_set(error, ERROR_USAGE, "must be a number from 0 to %u", field->range);
        }
        *(unsigned *)value = (unsigned)number;
        return true;
    case SETTING_SWITCH:
        return ini_parse_switch(text, value) || error_set(error, ERROR_USAGE, "must be on or off");
    default:
        return parse_keys(field, value, text, error);
    }
}

static void format_value(const SettingField *field, const void *value, GString *text) {
    if (field->kind == SETTING_TEXT) {
        ini_append_value(text, value);
    } else if (field->kind == SETTING_NUMBER) {
        g_string_append_printf(text, "%u", *(const unsigned *)value);
    } else if (field->kind == SETTING_SWITCH) {
        g_string_append(text, *(const bool *)value ? "on" : "off");
    } else {
        const Scancode *keys = value;
        char name[SCANCODE_NAME_SIZE];
        g_string_append(text, keys[0] ? "" : NO_KEYS);
        for (size_t i = 0; i < BINDING_MAX_KEYS && keys[i]; i++) {
            g_string_append_printf(text, "%s%s", i ? ", " : "", scancode_name(keys[i], name));
        }
    }
}

/* Sections mean nothing here, so players may group the settings as they like. */
static bool take_setting(void *settings, G_GNUC_UNUSED const char *section, const char *key,
                         const char *value, Error **error) {
    for (const SettingField *field = settings_fields; field->key; field++) {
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
    for (const SettingField *field = settings_fields; field->key; field++) {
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
    for (const SettingField *field = settings_fields; field->key; field++) {
        const char *value = (const char *)after + field->offset;
        if (memcmp(value, (const char *)before + field->offset, field->size) != 0) {
            memcpy((char *)&merged + field->offset, value, field->size);
        }
    }
    AUTO_FREE char *text = settings_file_format(&merged);
    return file_write(path, text, strlen(text), FILE_MODE_SHARED, error);
}
