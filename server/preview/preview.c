#include "preview/preview.h"

#include "base/macros.h"
#include "preview/image.h"
#include "view/replay_player.h"
#include "view/sprites.h"

#include <math.h>
#include <string.h>

enum {
    WIDTH = 1146,
    HEIGHT = VIEW_HEIGHT,
    BEFORE_BEST_TICKS = 20, /* so that the runner is still on the way */
    RUN_UP_TICKS = SIM_TICKS_PER_SECOND,
    BAND_HEIGHT = 104,
    MARGIN = 32,
    GLYPH_ROWS = 7,
    DOT = 10
};

extern const EmbeddedFile preview_art[];

/* All that result_format() writes. A glyph is its rows of dots, parted by spaces. */
static const char *const glyphs[] = {
    ['0'] = ".###. ##.## ##.## ##.## ##.## ##.## .###.",
    ['1'] = "..##. .###. ..##. ..##. ..##. ..##. .####",
    ['2'] = "####. ...## ...## .###. ##... ##... #####",
    ['3'] = "####. ...## ...## .###. ...## ...## ####.",
    ['4'] = "##.## ##.## ##.## ##### ...## ...## ...##",
    ['5'] = "##### ##... ####. ...## ...## ...## ####.",
    ['6'] = ".###. ##... ####. ##.## ##.## ##.## .###.",
    ['7'] = "##### ...## ...## ..##. ..##. .##.. .##..",
    ['8'] = ".###. ##.## ##.## .###. ##.## ##.## .###.",
    ['9'] = ".###. ##.## ##.## ##.## .#### ...## .###.",
    ['.'] = ".. .. .. .. .. ## ##",
    [':'] = ".. ## ## .. .. ## ##",
    ['m'] = "........ ........ #######. ##.##.## ##.##.## ##.##.## ##.##.##",
    [' '] = ".. .. .. .. .. .. ..",
};

static void paint_result(Image *image, int x, int y, const char *text) {
    for (; *text; text++) {
        const char *glyph = (uint8_t)*text < COUNT_OF(glyphs) ? glyphs[(uint8_t)*text] : NULL;
        int stride = glyph ? (int)strcspn(glyph, " ") + 1 : 0;
        for (int i = 0; glyph && glyph[i]; i++) {
            if (glyph[i] == '#') {
                PixelBox dot = {x + i % stride * DOT, y + i / stride * DOT, DOT, DOT};
                image_fill(image, dot, COLOR_GOLD);
            }
        }
        x += stride * DOT;
    }
}

static void paint_band(Image *image, const Run *run) {
    AUTO_CLEAR(Image) logo = image_decode(embedded_find(preview_art, "logo.png"));
    char result[RESULT_TEXT_SIZE];
    int middle = HEIGHT - BAND_HEIGHT / 2;
    image_fill(image, (PixelBox){0, HEIGHT - BAND_HEIGHT, WIDTH, BAND_HEIGHT},
               color_fade(COLOR_INK, 0.9F));
    paint_result(image, MARGIN, middle - GLYPH_ROWS * DOT / 2,
                 result_format(result, &run->content.claim, run->course->sim.mode));
    PixelBox corner = {WIDTH - MARGIN - logo.width, middle - logo.height / 2, logo.width,
                       logo.height};
    image_stamp(image, corner, &logo, logo.clip, COLOR_WHITE, false);
}

/* Edges are rounded, not sizes, so that tiles meet. */
static PixelBox box_of(const Canvas *canvas, Rect rect) {
    int x = (int)lroundf(canvas->x + rect.x);
    int y = (int)lroundf(canvas->y + rect.y);
    return (PixelBox){x, y, (int)lroundf(canvas->x + rect.x + rect.w) - x,
                      (int)lroundf(canvas->y + rect.y + rect.h) - y};
}

static void paint_list(Image *image, const DrawList *list) {
    AUTO_CLEAR(Image) sheet = image_decode(embedded_find(preview_art, "sprites.png"));
    PixelBox whole = image->clip;
    for (uint32_t i = 0; i < list->count; i++) {
        const DrawCommand *command = &list->commands[i];
        PixelBox box = box_of(&list->canvas, command->rect);
        if (command->kind == DRAW_FILL) {
            image_fill(image, box, command->color);
        } else if (command->kind == DRAW_SPRITE) {
            SpriteFrame frame = sprite_frames[command->sprite];
            PixelBox part = {frame.x, frame.y, frame.width, frame.height};
            image_stamp(image, box, &sheet, part, command->color, command->flipped);
        } else if (command->kind == DRAW_CLIP) {
            image->clip = pixel_box_overlap(box, whole);
        }
    }
    image->clip = whole;
}

static void paint_moment(Image *image, Run *run) {
    const RunResult *result = &run->content.claim;
    int64_t best_tick = run->course->sim.level ? result->ticks : result->height_tick;
    AUTO_FREE DrawList *list = memory_new(DrawList, 1);
    Scene scene = {.blend = 1, .covered = BAND_HEIGHT};
    ReplayPlayer player;
    replay_player_open(&player, run, NULL);
    replay_player_seek(&player, best_tick - BEFORE_BEST_TICKS, RUN_UP_TICKS);
    replay_player_fill_scene(&player, &scene);
    draw_begin(list, canvas_fit_whole(WIDTH, HEIGHT), (TextRuler){0});
    scene_draw(list, &scene);
    replay_player_clear(&player);
    paint_list(image, list);
}

Blob *preview_draw(Run *run) {
    AUTO_CLEAR(Image) image = image_new(WIDTH, HEIGHT, COLOR_INK);
    paint_moment(&image, run);
    paint_band(&image, run);
    return image_encode(&image);
}
