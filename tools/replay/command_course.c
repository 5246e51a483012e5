#include "command.h"

#include "inspect/layout.h"

static const CliUsage usage = {
    .name = "ghostclimb-replay course",
    .operands = "COURSE",
    .summary = "Lists a tower's platforms or boxes from the start up, or a level's boxes, as CSV.\n"
               "`index` is the number that traces use, x is the left edge and y the top, in px.\n"
               "A moving platform's x is the left end of its travel.\n"
               "A run, in place of COURSE, lists its own course, to a view above its peak.",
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

static void print_header(const SimCourse *course) {
    printf("index,x,y,width,kind,thickness,travel,%s\n", course->level ? "heading"
                                                         : layout_has_boxes(course)
                                                             ? "heading,safe_line,zone,piece"
                                                             : "shortcut,zone");
}

static void print_block(const Block *block, const SimCourse *course) {
    char px[5][FIELD_TEXT_SIZE];
    printf("%u,%s,%s,%s,%s,%s,%s,", block->index, field_format_px(px[0], block->left),
           field_format_px(px[1], block->top), field_format_px(px[2], block->width),
           layout_kinds(course).names[block->kind], field_format_px(px[3], block->thickness),
           field_format_px(px[4], block->travel));
    if (course->level) {
        puts(block->heading);
        return;
    }
    const TowerRules *tower = &course->rules->towers[course->mode];
    const char *zone = tower->zones[rules_zone_at(tower, block->base)].name;
    if (layout_has_boxes(course)) {
        printf("%s,%d,%s,%s\n", block->heading, block->on_safe_line, zone, block->piece);
    } else {
        printf("%d,%s\n", !block->on_safe_line, zone);
    }
}

/* Prints `count` rows, and then goes on as far as `top`. */
static void print_course(const Clip *clip, uint64_t count, int64_t top) {
    print_header(&clip->sim);
    Layout layout = layout_start(&clip->sim, &clip->setup.own, 0);
    Block block;
    for (uint64_t row = 0; layout_next(&layout, &block) && (row < count || block.base <= top);
         row++) {
        print_block(&block, &clip->sim);
    }
}

static Clip *open_clip(const char *text, Error **error) {
    if (command_names_run(text)) {
        return command_load_clip(text, error);
    }
    AUTO(Course) course = command_open_course(text, error);
    return course ? clip_new(course, &(ClipSetup){0}, error) : NULL;
}

static int list_course(char **argv) {
    AUTO_FREE char *count_text = NULL;
    const GOptionEntry options[] = {
        TEXT_OPTION("count", 0, &count_text,
                    "List N rows (default: all of a level or a run, or 100 of a tower)", "N"),
        G_OPTION_ENTRY_NULL,
    };
    AUTO(Error) error = NULL;
    g_auto(GStrv) operands = cli_parse(&usage, options, argv, &error);
    AUTO(Clip) clip = operands ? open_clip(operands[0], &error) : NULL;
    uint64_t count = clip && clip->sim.level ? LEVEL_MAX_BOXES : DEFAULT_PLATFORMS;
    uint64_t most = clip && clip->sim.mode == MODE_ASCENT ? MAX_ASCENT_COUNT : MAX_COUNT;
    if (!clip || !command_parse_number("--count", count_text, 0, most, &count, &error)) {
        return cli_fail(error);
    }
    int64_t top = SIM_PX((int64_t)clip_result(clip).height_px) + clip->sim.rules->view_height;
    print_course(clip, count, count_text ? INT64_MIN : top);
    if (!count_text && !clip->sim.level && !command_names_run(operands[0])) {
        fflush(stdout);
        cli_say("the tower goes on: --count lists more");
    }
    return EXIT_SUCCESS;
}

const Subcommand command_course = {"List a course's platforms", list_course};
