#include "inspect/layout.h"

#include "sim/names.h"

Layout layout_start(const SimCourse *course, const OwnPlatforms *own, uint32_t tick) {
    return (Layout){.course = course, .own = own, .tick = tick, .tower = resume_tower(course, own)};
}

static const Platform *next_platform(Layout *layout) {
    if (layout->index < layout->own->count) {
        return &layout->own->platforms[layout->index];
    }
    if (layout->row_used == layout->row_size) {
        const SimCourse *course = layout->course;
        layout->row_size = tower_grow(&layout->tower, course->rules, course->mode, layout->row);
        layout->row_used = 0;
    }
    return &layout->row[layout->row_used++];
}

static Block block_of_platform(const Layout *layout, const Platform *platform) {
    return (Block){.kind = platform->kind,
                   .left = platform->x,
                   .top = platform->top,
                   .width = platform->width,
                   .thickness = layout->course->rules->thickness,
                   .travel = platform_cover(platform) - platform->width,
                   .shift = platform_x_at(platform, layout->tick) - platform->x,
                   .base = platform->top,
                   .heading = "",
                   .is_floor = true,
                   .on_safe_line = !platform->shortcut};
}

static Block block_of_box(const Layout *layout, LevelBox box) {
    int32_t left_px = box_cover(box).x_px;
    return (Block){.kind = box.kind,
                   .left = SIM_PX(left_px),
                   .top = SIM_PX((int64_t)box.y_px + box.height_px),
                   .width = SIM_PX(box.width_px),
                   .thickness = SIM_PX(box.height_px),
                   .travel = SIM_PX(box.travel_px),
                   .shift = SIM_PX(box.x_px - left_px) + box_shift(&box, layout->tick),
                   .heading = box_has_heading(box.kind) ? sim_heading_names[box.heading] : "",
                   .is_floor = box_is_floor(box.kind)};
}

/* Numbers that a piece does not use are passed over. */
static Block next_box_of_pieces(Layout *layout) {
    for (;;) {
        Placement placement = ascent_placement(layout->course, layout->index / PIECE_MAX_BOXES);
        do {
            uint32_t place = layout->index % PIECE_MAX_BOXES;
            if (placement_has(&placement, place)) {
                Block block = block_of_box(layout, placement_box(&placement, place));
                block.base = SIM_PX((int64_t)placement.number * PIECE_HEIGHT_PX);
                block.piece = placement.piece->name;
                block.on_safe_line = place < placement.piece->safe_count;
                return block;
            }
        } while (++layout->index % PIECE_MAX_BOXES != 0);
    }
}

bool layout_next(Layout *layout, Block *block) {
    const Level *level = layout->course->level;
    if (level && layout->index >= level->plan.box_count) {
        return false;
    }
    *block = level ? block_of_box(layout, level->plan.boxes[layout->index])
             : layout->course->mode == MODE_ASCENT
                 ? next_box_of_pieces(layout)
                 : block_of_platform(layout, next_platform(layout));
    block->index = layout->index++;
    return true;
}

bool layout_find(Layout *layout, uint32_t index, Block *block) {
    for (; !layout_has_boxes(layout->course) && layout->index < index; layout->index++) {
        next_platform(layout);
    }
    layout->index = index;
    return layout_next(layout, block) && block->index == index;
}

const char *layout_noun(const SimCourse *course) {
    return layout_has_boxes(course) ? "box" : "platform";
}

Terms layout_kinds(const SimCourse *course) {
    return layout_has_boxes(course) ? (Terms)TERMS(sim_box_names)
                                    : (Terms)TERMS(sim_platform_names);
}
