#include "command.h"

#include "inspect/fields.h"
#include "sim/names.h"

static const CliUsage usage = {
    .name = "ghostclimb-replay course",
    .operands = "COURSE",
    .summary = "Lists a tower's platforms or boxes from the start up, or a level's boxes, as CSV.\n"
               "`index` is the number that traces use, x is the left edge and y the top, in px.\n"
               "A moving platform's x is the left end of its travel.\n"
               "A run, in place of COURSE, stands for its own course.",
    .examples = "  ghostclimb-replay course ascent:42 --count 10\n"
                "  ghostclimb-replay course level:maps/cave.tmj\n"
                "  ghostclimb-replay course bug.ghost\n",
    .min_operands = 1,
    .max_operands = 1,
};

enum {
    DEFAULT_PLATFORMS = 100,
    MAX_COUNT = 100000000,
    MAX_ASCENT_COUNT = 1000000 /* far above any run, and a box's height still fits its type */
};

static void print_box(uint32_t index, int64_t x, int64_t top, int64_t width, const char *kind,
                      int64_t height) {
    char text[4][FIELD_TEXT_SIZE];
    printf("%u,%s,%s,%s,%s,%s", index, field_format_px(text[0], x), field_format_px(text[1], top),
           field_format_px(text[2], width), kind, field_format_px(text[3], height));
}

static void print_platform(uint32_t index, const Platform *platform, const SimCourse *course) {
    const TowerRules *tower = &course->rules->towers[course->mode];
    char travel[FIELD_TEXT_SIZE];
    print_box(index, platform->x, platform->top, platform->width,
              sim_platform_names[platform->kind], course->rules->thickness);
    printf(",%s,%d,%s\n", field_format_px(travel, platform->drift * PLATFORM_SWING_TICKS),
           platform->shortcut, tower->zones[rules_zone_at(tower, platform->top)].name);
}

static void print_tower(const SimCourse *course, uint64_t count) {
    puts("index,x,y,width,kind,thickness,travel,shortcut,zone");
    Tower tower = tower_start(course->seed);
    for (uint32_t index = 0; index < count;) {
        Platform row[TOWER_ROW_MAX];
        unsigned size = tower_grow(&tower, course->rules, course->mode, row);
        for (unsigned i = 0; i < size && index < count; i++) {
            print_platform(index++, &row[i], course);
        }
    }
}

static void print_level_box(uint32_t index, LevelBox box) {
    char travel[FIELD_TEXT_SIZE];
    print_box(index, SIM_PX(box_cover(box).x_px), SIM_PX((int64_t)box.y_px + box.height_px),
              SIM_PX(box.width_px), sim_box_names[box.kind], SIM_PX(box.height_px));
    printf(",%s,%s", field_format_px(travel, SIM_PX(box.travel_px)),
           box_has_heading(box.kind) ? sim_heading_names[box.heading] : "");
}

static void print_pieces(const SimCourse *course, uint64_t count) {
    puts("index,x,y,width,kind,thickness,travel,heading,safe_line,zone,piece");
    const TowerRules *tower = &course->rules->towers[MODE_ASCENT];
    for (uint32_t number = 0; count > 0; number++) {
        Placement placement = ascent_placement(course, number);
        const TowerPiece *piece = placement.piece;
        unsigned zone = rules_zone_at(tower, SIM_PX((int64_t)number * PIECE_HEIGHT_PX));
        for (uint32_t i = 0; i < piece->box_count && count > 0; i++) {
            if (placement_has(&placement, i)) {
                print_level_box(number * PIECE_MAX_BOXES + i, placement_box(&placement, i));
                printf(",%d,%s,%s\n", i < piece->safe_count, tower->zones[zone].name, piece->name);
                count--;
            }
        }
    }
}

static void print_level(const LevelPlan *plan, uint64_t count) {
    puts("index,x,y,width,kind,thickness,travel,heading");
    for (uint32_t index = 0; index < MIN(count, plan->box_count); index++) {
        print_level_box(index, plan->boxes[index]);
        putchar('\n');
    }
}

static int list_course(char **argv) {
    AUTO_FREE char *count_text = NULL;
    const GOptionEntry options[] = {
        TEXT_OPTION("count", 0, &count_text,
                    "List N rows (default: 100 of a tower, all of a level)", "N"),
        G_OPTION_ENTRY_NULL,
    };
    AUTO(Error) error = NULL;
    g_auto(GStrv) operands = cli_parse(&usage, options, argv, &error);
    AUTO(Course) course = operands ? command_open_course(operands[0], &error) : NULL;
    uint64_t count = course && course->sim.level ? LEVEL_MAX_BOXES : DEFAULT_PLATFORMS;
    bool is_ascent = course && course->sim.mode == MODE_ASCENT;
    uint64_t most = is_ascent ? MAX_ASCENT_COUNT : MAX_COUNT;
    if (!course || !command_parse_number("--count", count_text, 0, most, &count, &error)) {
        return cli_fail(error);
    }
    if (course->sim.level) {
        print_level(&course->sim.level->plan, count);
    } else if (is_ascent) {
        print_pieces(&course->sim, count);
    } else {
        print_tower(&course->sim, count);
    }
    return EXIT_SUCCESS;
}

const Subcommand command_course = {"List a course's platforms", list_course};
