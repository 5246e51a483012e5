#include "level/level_map.h"

#include "base/embedded.h"

extern const EmbeddedFile level_builtin_maps[];

/* Each is maps/NAME.tmj. From the easiest to the hardest. */
static const BuiltinLevel LEVELS[] = {
    {"steps", "Seven Steps", "Seven platforms to the goal. Double jumps skip some."},
    {"coins", "Coin Run", "Take every coin on the way to the flag, and mind the pit."},
    {"cave", "The Cave", "Four galleries, and chimneys for the bold."},
    {"keep", "The Keep", "Fetch the key, open the door, climb the tower."},
    {"tunnels", "Low Road", "A long run under ceilings that throw you back."},
    {"orchard", "The Orchard", "Twelve coins in any order. Find the best one."},
    {"spire", "The Spire", "Take the stairs, or thread the slots."},
    {"gauntlet", "The Gauntlet", "Narrow pillars, and one fall ends the run."},
};

const BuiltinLevel *level_builtin_at(size_t index) {
    return index < G_N_ELEMENTS(LEVELS) ? &LEVELS[index] : NULL;
}

LevelMap *level_builtin_load(const char *name) {
    g_autofree char *file_name = g_strconcat(name, ".tmj", NULL);
    const EmbeddedFile *file = embedded_find(level_builtin_maps, file_name);
    if (!file) {
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    LevelMap *map = level_map_parse(file->data, file->size, &error);
    g_assert_no_error(error);
    return map;
}
