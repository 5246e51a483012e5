/* A level's hints, as signs that stand in the world and light up as the runner comes near. */
#include "view/layers.h"

#include <string.h>

enum {
    NEAR_PX = 500,
    FAR_PX = 640,
    LINE_HEIGHT = 21,
    PADDING = 8,
};

/* A span that is cut by an edge of the view is moved in, by up to half of its length. So a sign is
 * whole for as long as its place is in view. */
static float moved_into_view(float start, float length, float view_start, float view_length) {
    float inside = float_clamp(start, view_start, view_start + fmaxf(view_length - length, 0));
    return float_clamp(inside, start - length / 2, start + length / 2);
}

/* Text does not shrink with the world, so its lengths are divided by the zoom. */
static void draw_sign(DrawList *list, const Camera *camera, float x, float y, const char *text) {
    TextStyle style = {camera->zoom < 1 ? (float)CANVAS_MIN_TEXT : (float)TEXT_ROW,
                       .color = COLOR_CREAM};
    AUTO_FREE char *upper = text_format("%.*s", (int)strcspn(text, "\n"), text);
    const char *lower = text + strlen(upper) + (strchr(text, '\n') != NULL);
    float widths[] = {draw_text_width(list, upper, style.size) / camera->zoom,
                      draw_text_width(list, lower, style.size) / camera->zoom};
    float line = LINE_HEIGHT * style.size / TEXT_ROW / camera->zoom;
    float width = fmaxf(widths[0], widths[1]) + 3 * PADDING;
    Rect plate = {x - width / 2, y - line - PADDING, width, (*lower ? 2 : 1) * line + 2 * PADDING};
    plate.x = moved_into_view(plate.x, plate.w, camera->frame.x, camera->frame.w);
    plate.y = moved_into_view(plate.y, plate.h, camera->frame.y, camera->frame.h);
    float middle = rect_middle_x(plate);
    float first_line = plate.y + PADDING + line / 2;
    draw_plate(list, plate, color_fade(COLOR_INK, 0.7F));
    draw_text(list, middle - widths[0] / 2, first_line, upper, style);
    draw_text(list, middle - widths[1] / 2, first_line + line, lower, style);
}

void hints_draw(DrawList *list, const Camera *camera, const Scene *scene) {
    Rect body = camera_avatar_rect(camera, &scene->animation->avatar, scene->course);
    for (const LevelHint *hint = scene->hints; hint && hint->text; hint++) {
        float x = camera_x(camera, SIM_PX((int64_t)hint->x_px));
        float y = camera_y(camera, SIM_PX((int64_t)hint->y_px));
        float distance = fabsf(x - rect_middle_x(body)) + fabsf(y - body.y) / 2;
        uint32_t first = list->count;
        if (distance < FAR_PX) {
            draw_sign(list, camera, x, y, hint->text);
            draw_fade_since(list, first, (FAR_PX - distance) / (FAR_PX - NEAR_PX));
        }
    }
}
