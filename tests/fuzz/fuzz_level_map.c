/* Links: gc_replay */
/* A Tiled map or tileset is refused with a reason, or gives a level that can be played. */

#include "fuzz.h"
#include "level/document.h"
#include "level/level_map.h"
#include "replay/course.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    json_decref(document_parse_tileset(data, size));

    g_autoptr(GError) error = NULL;
    g_autoptr(LevelMap) map = level_map_parse(data, size, &error);
    g_assert((map == NULL) == (error != NULL));
    if (!map) {
        g_assert(g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    g_autoptr(Course) course = course_new_level("fuzz", &map->plan, RULES_CURRENT_ID, &error);
    g_assert_no_error(error);
    SimState state;
    sim_start(&state, &course->sim);
    sim_advance(&state, &course->sim, KEYS_RIGHT | KEYS_JUMP, SIM_TICKS_PER_SECOND, NULL);
    return 0;
}
