/* A Tiled map, in XML or JSON, is refused with a reason, or gives a level that can be played. */

#include "fuzz.h"
#include "replay/course.h"
#include "tiled/level_map.h"

#include <glib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(Error) error = NULL;
    AUTO(LevelMap) map = level_map_parse(data, size, &error);
    g_assert((map == NULL) == (error != NULL));
    if (!map) {
        g_assert(g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    AUTO(Course) course = course_new_level("fuzz", &map->plan, RULES_FIRST_FIT, &error);
    g_assert(course);
    SimState state;
    sim_start(&state, &course->sim);
    sim_advance(&state, &course->sim, KEYS_RIGHT | KEYS_JUMP, SIM_TICKS_PER_SECOND, NULL);
    return 0;
}
