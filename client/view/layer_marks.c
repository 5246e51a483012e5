/* Lines across a tower, at the heights of medals, the player's best and the next to beat. */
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

void marks_draw(DrawList *list, const Camera *camera, const Scene *scene) {
    for (const SceneMark *mark = scene->marks; mark < scene->marks + scene->mark_count; mark++) {
        float y = camera_y(camera, SIM_PX((int64_t)mark->height_px));
        if (mark->height_px <= 0 || y < camera->frame.y || y > rect_bottom(camera->frame) + 24) {
            continue;
        }
        bool passed = scene->state->height_px > mark->height_px;
        Color color = color_fade(scene_ghost_color(mark->kind, 0), passed ? 0.4F : 0.9F);
        char height[RESULT_TEXT_SIZE];
        AUTO_FREE char *label =
            text_format("%s %s", mark->name, result_format_height(height, mark->height_px));
        float width = draw_text_width(list, label, TEXT_SMALL) / camera->zoom;
        /* A player's name goes under the line, as it may be long enough to reach the middle. */
        float down = (mark->kind == GHOST_RIVAL ? 12 : -12) / camera->zoom;
        draw_dashes(list, 3, y - 1, VIEW_WIDTH - 3, color);
        draw_text(list, label_left(mark->kind, width), y + down, label,
                  (TextStyle){TEXT_SMALL, color, .shadow = true});
    }
}
