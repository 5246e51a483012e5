/* Turns the built-in maps into C, so that the game needs no map reader to play them. */

#include "os/cli.h"
#include "os/file.h"
#include "tiled/level_map.h"

#include <limits.h>

static bool write_plan(GString *code, const char *path, Error **error) {
    AUTO(LevelMap) map = level_map_load(path, error);
    if (!map) {
        return false;
    }
    AUTO_FREE char *name = file_stem(path);
    const LevelPlan *plan = &map->plan;
    g_string_append_printf(
        code, "const LevelPlan level_plan_%s = {%d, %d, %d, %d, %d, %d, (const LevelBox[]){\n",
        name, plan->movement, plan->pit, plan->width_px, plan->height_px, plan->start_x_px,
        plan->start_y_px);
    for (const LevelBox *box = plan->boxes; box < plan->boxes + plan->box_count; box++) {
        g_string_append_printf(code, "{%d, %d, %d, %d, %d, %d, %d},\n", box->kind, box->x_px,
                               box->y_px, box->width_px, box->height_px, box->heading,
                               box->travel_px);
    }
    g_string_append_printf(code, "}, %u};\n", plan->box_count);
    return true;
}

int main(int argc, char **argv) {
    (void)argc;
    const CliUsage usage = {"compile-levels",
                            "OUTPUT MAP...",
                            "Writes maps as LevelPlans in C.",
                            "  compile-levels plans.c cave.tmj\n",
                            2,
                            INT_MAX};
    AUTO(Error) error = NULL;
    g_auto(GStrv) paths = cli_parse(&usage, NULL, argv, &error);
    g_autoptr(GString) code = g_string_new("#include \"sim/level.h\"\n");
    for (size_t i = 1; paths && paths[i] && write_plan(code, paths[i], &error); i++) {
    }
    if (!paths || error || !file_write(paths[0], code->str, code->len, FILE_MODE_SHARED, &error)) {
        return cli_fail(error);
    }
    return 0;
}
