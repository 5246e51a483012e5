/* What a player has chosen, as a plain value. */
#pragma once

#include "game/profile/scancode.h"
#include "replay/run.h"

typedef enum {
    BINDING_LEFT,
    BINDING_RIGHT,
    BINDING_JUMP,
    BINDING_RETRY,
    BINDING_PAUSE,
    BINDING_COUNT,
} Binding;

enum {
    BINDING_MAX_KEYS = 3,
    SETTINGS_SERVER_SIZE = 384,
    SETTINGS_OFFERED_SIZE = 1024,
    SETTINGS_MAX_CROWD = 1000,
    SETTINGS_MAX_WINDOW = 16384,
};

typedef struct Settings {
    char name[RUN_PLAYER_SIZE]; /* "" for the generated one */
    /* The name as a shared server last heard it. Only another overrides a name that the player has
     * since chosen on a different device. */
    char sent_name[RUN_PLAYER_SIZE];
    char server[SETTINGS_SERVER_SIZE]; /* "" for solo play */
    /* The fingerprints of the latest servers for which an upload of the bests was offered, and
     * "recovery" once a recovery code was. */
    char offered[SETTINGS_OFFERED_SIZE];
    unsigned volume;        /* percent */
    unsigned ghost_opacity; /* percent */
    unsigned crowd;         /* ghosts beyond the rivals */
    bool reduced_motion, fullscreen;
    /* Unused places are last, and SCANCODE_NONE. A binding may have no key. */
    Scancode keys[CONTROLLER_COUNT][BINDING_COUNT][BINDING_MAX_KEYS];
    unsigned window_width, window_height; /* 0 for what suits the desktop */
    unsigned music_volume;                /* percent */
    unsigned look;                        /* a Look of view/looks.h */
    bool knows_basics;                    /* so the title screen no longer offers the lesson */
} Settings;

/* One member of Settings, for a platform to keep under that key. */
typedef struct {
    const char *key;
    size_t offset, size;
    enum {
        SETTING_TEXT,
        SETTING_NUMBER,
        SETTING_SWITCH,
        SETTING_KEYS
    } kind;
    unsigned range;      /* the largest number, or the Controller of keys */
    const char *comment; /* for a file that people edit, or NULL */
} SettingField;

/* It ends with a NULL key. */
extern const SettingField settings_fields[];

/* Whether these `field->size` bytes are a value that the member may have. */
bool settings_field_allows(const SettingField *field, const void *value);

Settings settings_default(void);

/* Makes `key` the first of a binding's keys on its controller. Another binding that had it loses
 * it. */
void settings_bind(Settings *settings, Binding binding, Scancode key);
void settings_unbind(Settings *settings, Scancode key);
/* BINDING_COUNT if the key is unbound. */
Binding settings_binding_of(const Settings *settings, Scancode key);
