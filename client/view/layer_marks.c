/* Lines across a tower, at the heights of medals, the player's best and the next to beat. */
#include "base/memory.h"
#include "replay/result.h"
#include "view/layers.h"

enum {
    LABEL_INSET = 10,
    RULER_WIDTH = 70 /* on the left */
};

/* Each kind has its own part of the line, so that two at one height can both be read. */
static float label_left(GhostKind kind, float width) {
    if (kind == GHOST_OWN_BEST) {
        return VIEW_WIDTH - LABEL_INSET - width;
    }
    return kind == GHOST_RIVAL ? RULER_WIDTH : (VIEW_WIDTH - width) / 2;
}

static float line_y(const Camera *camera, const SceneMark *mark) {
    return camera_y(camera, SIM_PX((int64_t)mark->height_px));
}

static bool is_in_view(const Camera *camera, const SceneMark *mark) {
    float y = line_y(camera, mark);
    return mark->height_px > 0 && y >= camera->frame.y && y <= rect_bottom(camera->frame) + 24;
}

static Color color_of(const Scene *scene, const SceneMark *mark) {
    bool passed = scene->state->height_px > mark->height_px;
    return color_fade(scene_ghost_color(mark->kind, 0), passed ? 0.4F : 0.9F);
}

/* Returns the room that it takes. */
static Rect draw_label(DrawList *list, const Camera *camera, const SceneMark *mark, Color color) {
    char height[RESULT_TEXT_SIZE];
    AUTO_FREE char *label =
        text_format("%s %s", mark->name, result_format_height(height, mark->height_px));
    float width = draw_text_width(list, label, TEXT_SMALL) / camera->zoom;
    float size = TEXT_SMALL / camera->zoom;
    float left = label_left(mark->kind, width);
    /* A player's name goes under the line, as it may be long enough to reach the middle. */
    float middle = line_y(camera, mark) + (mark->kind == GHOST_RIVAL ? 12 : -12) / camera->zoom;
    draw_text(list, left, middle, label, (TextStyle){TEXT_SMALL, color, .shadow = true});
    return (Rect){left, middle - size / 2, width, size};
}

void marks_draw(DrawList *list, const Camera *camera, const Scene *scene) {
    const SceneMark *marks = scene->marks;
    AUTO_FREE Rect *labels = memory_new(Rect, scene->mark_count);
    size_t label_count = 0;
    for (size_t i = 0; i < scene->mark_count; i++) {
        if (is_in_view(camera, &marks[i])) {
            labels[label_count++] = draw_label(list, camera, &marks[i], color_of(scene, &marks[i]));
        }
    }
    for (size_t i = 0; i < scene->mark_count; i++) {
        if (is_in_view(camera, &marks[i])) {
            Rect span = {.x = 3, .y = line_y(camera, &marks[i]) - 1, .w = VIEW_WIDTH - 3};
            draw_dashes(list, span, color_of(scene, &marks[i]), labels, label_count);
        }
    }
}
