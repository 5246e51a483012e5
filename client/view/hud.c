/* What is laid over the race: the score, the gap, the ladder of standings, warnings and banners. */
#include "replay/result.h"
#include "view/layers.h"
#include "view/standings.h"
#include "view/widgets.h"

#include <string.h>

enum {
    ROW_HEIGHT = 20,
    ROW_NUMBERS_WIDTH = 84,  /* all that is not the name, with a place of 1 and a score of 100.0 */
    GAP_NUMBERS_WIDTH = 108, /* likewise, with a gap of 100.0 m */
    LADDER_WIDTH = 184,
    MIN_SCORED_WIDTH = 140, /* a narrower row has no room for a score */
    MIN_NAME_WIDTH = 60,
    BANNER_TICKS = 150,
    MAX_OVERHANG = 80, /* of a block, over the shaft */
    WIDEST_BLOCK = 320,
};

#define DIGIT_WIDTH 0.72F /* of the font's size, at most */
#define PLATE color_fade(COLOR_INK, 0.6F)

/* A long name is set smaller before it is cut. */
static void draw_name(DrawList *list, float x, float y, const char *name, TextStyle style) {
    bool fits = draw_text_width(list, name, TEXT_SMALL) <= style.max_width;
    float scale = list->canvas.scale;
    style.size =
        fits ? TEXT_SMALL : float_clamp(CANVAS_MIN_TEXT / scale, CANVAS_MIN_TEXT, TEXT_SMALL);
    draw_text(list, x, y, name, style);
}

/* Seconds of a time in ticks, or metres of a height in px, cut to one decimal. */
static double to_tenths(const Scene *scene, int64_t amount) {
    int64_t tenths = scene->course->level ? amount * 10 / SIM_TICKS_PER_SECOND : amount / 10;
    return (double)tenths / 10;
}

/* A row grows to the right for a long name, up to `widest`. */
static float row_width(const DrawList *list, Rect row, float widest, const char *name, float rest) {
    return float_clamp(draw_text_width(list, name, TEXT_SMALL) + rest, row.w, fmaxf(widest, row.w));
}

static void draw_gap(DrawList *list, const Scene *scene, const StandingsRow *nearest, Rect row,
                     float widest) {
    if (!nearest || scene->state->tick == 0) {
        return;
    }
    const SceneGhost *rival = nearest->ghost;
    int64_t gap = nearest->behind;

    Color color = gap < 0 ? COLOR_BAD : COLOR_GOOD;
    Color own_color = scene_ghost_color(rival->kind, (size_t)(rival - scene->ghosts));
    float y = rect_middle_y(row);
    float x = row.x + 26;
    row.w = row_width(list, row, widest, rival->name, GAP_NUMBERS_WIDTH);
    draw_plate(list, row, PLATE);
    draw_sprite_centred(list, SPRITE_POINTER + (gap < 0 ? DIRECTION_DOWN : DIRECTION_UP),
                        row.x + 14, y, color);
    x += draw_formatted(list, x, y, (TextStyle){TEXT_SMALL, .color = color}, "%.1f %s",
                        to_tenths(scene, int_abs(gap)), scene->course->level ? "s" : "m") +
         8;
    float room = rect_right(row) - 8 - x;
    if (room >= MIN_NAME_WIDTH) {
        draw_name(list, rect_right(row) - 8, y, rival->name,
                  (TextStyle){.color = own_color, .align = ALIGN_RIGHT, .max_width = room});
    }
}

static void draw_goal(DrawList *list, const Scene *scene, Rect row, float widest) {
    const SceneGoal *goal = &scene->goal;
    if (!goal->name) {
        return;
    }
    int64_t amount = scene->course->level ? (int64_t)goal->result->ticks : goal->result->height_px;
    AUTO_FREE char *score = text_format("%.1f", to_tenths(scene, amount));
    float numbers = draw_text_width(list, score, TEXT_SMALL) + 14;
    row.w = row_width(list, row, widest, goal->name, 30 + numbers);
    float y = rect_middle_y(row);
    draw_plate(list, row, PLATE);
    widget_icon(list, ICON_FLAG, row.x + 14, y);
    if (row.w >= MIN_SCORED_WIDTH) {
        draw_text(list, rect_right(row) - 8, y, score,
                  (TextStyle){TEXT_SMALL, COLOR_PALE, .align = ALIGN_RIGHT});
    }
    float room = row.w - 29 - (row.w >= MIN_SCORED_WIDTH ? numbers : 4);
    draw_name(list, row.x + 29, y, goal->name, (TextStyle){.color = COLOR_MINT, .max_width = room});
}

static void draw_pickups(DrawList *list, const Scene *scene, Rect row) {
    const LevelProgress *progress = &scene->state->progress;
    const Level *level = scene->course->level;
    float y = rect_middle_y(row);
    draw_plate(list, row, PLATE);
    if (level->coin_count > 0) {
        Color color = progress->coins == level->coin_count ? COLOR_GOOD : COLOR_TEXT;
        draw_sprite_centred(list, SPRITE_COIN, row.x + 18, y, COLOR_WHITE);
        TextStyle style = {row.w < MIN_SCORED_WIDTH ? TEXT_SMALL : TEXT_BODY, .color = color};
        draw_formatted(list, row.x + 36, y, style, "%u / %u", progress->coins, level->coin_count);
    }
    if (level->pickup_count > level->coin_count) {
        float x = level->coin_count > 0 ? rect_right(row) - (row.w < MIN_SCORED_WIDTH ? 18 : 24)
                                        : rect_middle_x(row);
        draw_sprite_centred(list, SPRITE_KEY, x, y,
                            color_fade(COLOR_WHITE, progress->has_key ? 1 : 0.3F));
    }
}

static void draw_score(DrawList *list, const Scene *scene, const SceneLayout *layout) {
    const Level *level = scene->course->level;
    const SimState *state = scene->state;
    char text[RESULT_TEXT_SIZE];
    Rect row = layout->score;
    bool record = !level && scene->best_height_px > 0 && state->height_px > scene->best_height_px;
    TextStyle style = {TEXT_TITLE, record ? COLOR_ACCENT : COLOR_TEXT, ALIGN_CENTER,
                       .shadow = true};
    level ? result_format_time(text, state->tick) : result_format_height(text, state->height_px);
    style.size = strlen(text) > 8 ? TEXT_LARGE : TEXT_TITLE;
    if (list->canvas.compact) {
        /* By the count of digits, so that it does not flicker as they change. */
        style.size = fminf(style.size, floorf(row.w / DIGIT_WIDTH / (float)strlen(text)));
    }
    draw_plate(list, row, PLATE);
    draw_text(list, rect_middle_x(row), rect_middle_y(row), text, style);
}

/* The pick-ups, the gap and the next to beat, as far as there is room. */
static void draw_gaps(DrawList *list, const Scene *scene, const Standings *standings, Rect room,
                      float widest) {
    const Level *level = scene->course->level;
    Rect row = {room.x, room.y, room.w, 30};
    if (level && level->pickup_count > 0) {
        draw_pickups(list, scene, row);
        row.y = rect_bottom(row) + 2;
    }
    row.h = ROW_HEIGHT + 4;
    if (row.y == room.y || !list->canvas.compact) {
        draw_goal(list, scene, row, widest);
        row.y += scene->goal.name ? row.h + 2 : 0;
    }
    draw_gap(list, scene, standings_nearest(standings), row, widest);
}

static void draw_ladder_row(DrawList *list, const Scene *scene, StandingsRow standing, Rect row) {
    const SceneGhost *ghost = standing.ghost;
    const char *name = ghost ? ghost->name : scene->name ? scene->name : "You";
    Color color = ghost ? scene_ghost_color(ghost->kind, (size_t)(ghost - scene->ghosts)) : 0;
    AUTO_FREE char *score = NULL;
    if (!scene->course->level) {
        score = text_format("%.1f", to_tenths(scene, scene->state->height_px - standing.behind));
    } else if (standing.winning_ticks > 0) {
        score = text_format("%.1f", to_tenths(scene, standing.winning_ticks));
    } else if (ghost && int_abs(standing.behind) != STANDING_UNKNOWN) {
        score = text_format("%c%.1f", standing.behind < 0 ? '-' : '+',
                            to_tenths(scene, int_abs(standing.behind)));
    }
    if (!ghost) {
        draw_plate(list, row, color_fade(COLOR_ACCENT, 0.9F));
        color = COLOR_INK;
    }
    TextStyle numbers = {TEXT_SMALL, .color = ghost ? COLOR_MUTED : COLOR_INK};
    float y = rect_middle_y(row);
    float left = row.x + 6;
    float right = rect_right(row) - 6;
    left += draw_formatted(list, left, y, numbers, "%zu", standing.place) + 7;
    numbers.align = ALIGN_RIGHT;
    if (row.w >= MIN_SCORED_WIDTH) {
        right -= draw_text(list, right, y, score, numbers) + 6;
    }
    draw_name(list, left, y, name, (TextStyle){.color = color, .max_width = right - left});
}

/* Long names widen the ladder. Hidden rows count too, so that it keeps its width as places change.
 */
static float ladder_width(const DrawList *list, const Scene *scene, const Standings *standings) {
    float longest = draw_text_width(list, scene->name, TEXT_SMALL);
    for (size_t row = 0; row < standings->count; row++) {
        const SceneGhost *ghost = standings->rows[row].ghost;
        longest = fmaxf(longest, ghost ? draw_text_width(list, ghost->name, TEXT_SMALL) : 0);
    }
    return fmaxf(longest + ROW_NUMBERS_WIDTH, LADDER_WIDTH);
}

static void draw_ladder(DrawList *list, const Scene *scene, const Standings *standings, Rect room) {
    if (scene->ghost_count == 0) {
        return;
    }
    int64_t rows = (int64_t)((room.h - 8) / ROW_HEIGHT);
    size_t count = MIN(standings->count, (size_t)rows);
    size_t first = (size_t)int_clamp((int64_t)standings->own - rows / 2, 0,
                                     (int64_t)(standings->count - count));
    float width = fminf(ladder_width(list, scene, standings), room.w);
    Rect plate = {rect_right(room) - width, room.y, width, (float)count * ROW_HEIGHT + 8};
    if (room.y > list->canvas.height / 2) {
        plate.y = rect_bottom(room) - plate.h;
    }
    draw_plate(list, plate, PLATE);
    for (size_t i = 0; i < count; i++) {
        Rect row = {plate.x + 4, plate.y + 4 + (float)i * ROW_HEIGHT, plate.w - 8, ROW_HEIGHT};
        draw_ladder_row(list, scene, standings->rows[first + i], row);
    }
}

/* A block that lies over the world fades as the runner comes up under `x`, so that it never hides
 * the next jump. */
static float block_opacity(const Canvas *canvas, Rect body, float x) {
    float aside = fabsf(rect_middle_x(body) - x) - 110;
    float below = body.y - 230;
    return canvas->compact ? 1 : float_clamp(fmaxf(aside, below) / 80, 0.45F, 1);
}

/* A glow up the sides of the shaft, which hides nothing, and words once it is close. */
static void draw_tide_warning(DrawList *list, const Camera *camera, const Scene *scene) {
    float danger = scene_tide_nearness(scene->state, scene->course, SCENE_TIDE_WARNING_PX);
    float pulse = scene->reduced_motion ? 1 : 0.8F + 0.2F * oscillate(scene->animation->clock, 48);
    if (danger <= 0) {
        return;
    }
    Rect shaft = camera_to_canvas(camera, (Rect){0, camera->frame.y, VIEW_WIDTH, camera->frame.h});
    float width = 6 * camera->zoom;
    for (int band = 0; band < 4; band++) {
        Color color = color_fade(COLOR_RED, danger * pulse * (float)(4 - band) / 7);
        float inset = (float)band * width;
        draw_fill(list, (Rect){shaft.x + inset, shaft.y, width, shaft.h}, color);
        draw_fill(list, (Rect){rect_right(shaft) - width - inset, shaft.y, width, shaft.h}, color);
    }
    uint32_t first = list->count;
    Rect plate = {rect_middle_x(shaft) - 88, shaft.y + 54 * camera->zoom, 176, 32};
    draw_plate(list, plate, COLOR_BERRY);
    widget_icon(list, ICON_WARNING, plate.x + 20, rect_middle_y(plate));
    draw_text(list, rect_middle_x(plate) + 15, rect_middle_y(plate), "TIDE RISING",
              (TextStyle){.align = ALIGN_CENTER});
    draw_fade_since(list, first, fminf(1, 4 * danger) * pulse);
}

static void draw_banner(DrawList *list, const Camera *camera, const char *text, uint32_t age,
                        float y, Color color) {
    float opacity = fade_in_out(age, BANNER_TICKS, 16);
    if (opacity <= 0) {
        return;
    }
    Rect dash = camera_to_canvas(camera, (Rect){VIEW_WIDTH / 2.0F, y, 40, 4});
    TextStyle style = {fmaxf(TEXT_TITLE * camera->zoom, TEXT_BODY), color_fade(color, opacity),
                       ALIGN_CENTER, .shadow = true};
    float half = draw_text(list, dash.x, dash.y, text, style) / 2 + 16 * camera->zoom;
    draw_fill(list, (Rect){dash.x - half - dash.w, dash.y - 1, dash.w, dash.h}, style.color);
    draw_fill(list, (Rect){dash.x + half, dash.y - 1, dash.w, dash.h}, style.color);
}

static void draw_split(DrawList *list, const Camera *camera, const Scene *scene, float y) {
    const SceneSplit *split = &scene->split;
    float opacity = fade_in_out(scene->animation->zone_age, BANNER_TICKS, 16);
    if (split->tick == 0 || opacity <= 0) {
        return;
    }
    char time[RESULT_TEXT_SIZE];
    int64_t lead = (int64_t)split->other_tick - split->tick;
    AUTO_FREE char *versus =
        text_format(" · %.1f s %s %s", (double)int_abs(lead) / SIM_TICKS_PER_SECOND,
                    lead < 0 ? "behind" : "ahead of", split->other);
    Color color = split->other_tick == 0 ? COLOR_PALE : lead < 0 ? COLOR_BAD : COLOR_GOOD;
    Rect at = camera_to_canvas(camera, (Rect){VIEW_WIDTH / 2.0F, y, VIEW_WIDTH, 32});
    TextStyle style = {list->canvas.compact ? TEXT_SMALL : TEXT_BODY, color_fade(color, opacity),
                       ALIGN_CENTER, at.w, .shadow = true};
    draw_formatted(list, at.x, at.y - fmaxf(at.h, 20), style, "%s%s",
                   result_format_time(time, split->tick), split->other_tick ? versus : "");
}

/* It keeps clear of the runner, who is low in an acrobat's view and high in the others'. */
static void draw_zone_banner(DrawList *list, const Camera *camera, const Scene *scene) {
    const SceneAnimation *animation = scene->animation;
    const Zone *zone = &scene->course->rules->towers[scene->course->mode].zones[animation->zone];
    const char *tip = tower_zone_tip(scene->course, animation->zone);
    float y = tip ? camera->frame.y + 130 : 400;
    float opacity = fade_in_out(animation->zone_age, BANNER_TICKS, 16);
    Rect place = camera_to_canvas(camera, (Rect){VIEW_WIDTH / 2.0F, y, 0, 0});
    if (tip && opacity > 0) {
        TextStyle style = {camera->zoom < 1 ? TEXT_SMALL : TEXT_BODY,
                           color_fade(COLOR_CREAM, opacity), .align = ALIGN_CENTER};
        float line = fmaxf(32 * camera->zoom, 20);
        float width = fmaxf(draw_text_width(list, tip, style.size) + 24, 11.5F * line);
        draw_plate(list, (Rect){place.x - width / 2, place.y - 0.75F * line, width, 2.3F * line},
                   color_fade(PLATE, opacity));
        draw_text(list, place.x, place.y + line, tip, style);
    }
    draw_banner(list, camera, zone->name, animation->zone_age, y, COLOR_TEXT);
    draw_split(list, camera, scene, y);
}

/* With no margin beside a tower, all but the score and the combo goes below the runner, over ledges
 * that are passed. */
static void draw_blocks(DrawList *list, const Scene *scene, SceneLayout layout, Rect body) {
    const Canvas *canvas = &list->canvas;
    uint32_t first = list->count;
    draw_score(list, scene, &layout);
    draw_fade_since(list, first, block_opacity(canvas, body, rect_middle_x(layout.score)));
    float ladder_x = rect_right(layout.ladder) - LADDER_WIDTH / 2.0F;
    float combo_top = rect_bottom(layout.gaps);
    if (!canvas->compact && !scene->course->level && rect_right(layout.score) > MAX_OVERHANG) {
        float bottom = layout.badges.y - 4 - scene->covered;
        combo_top = rect_bottom(layout.score);
        layout.gaps.y = bottom - 2 * ROW_HEIGHT - 10;
        layout.ladder = (Rect){rect_right(layout.ladder) - WIDEST_BLOCK, bottom - layout.ladder.h,
                               WIDEST_BLOCK, layout.ladder.h};
        ladder_x = rect_middle_x(layout.ladder);
        body.y = bottom - rect_bottom(body) + 100; /* as if upside down */
    }
    Standings standings = standings_of(scene);
    first = list->count;
    draw_gaps(list, scene, &standings, layout.gaps, canvas->compact ? 0 : WIDEST_BLOCK);
    draw_fade_since(list, first, block_opacity(canvas, body, rect_middle_x(layout.gaps)));
    first = list->count;
    draw_ladder(list, scene, &standings, layout.ladder);
    draw_fade_since(list, first, block_opacity(canvas, body, ladder_x));
    hud_draw_combo(list, scene, &layout, combo_top);
}

void scene_draw_hud(DrawList *list, const Scene *scene) {
    const SceneAnimation *animation = scene->animation;
    Camera camera = camera_of_scene(scene, &list->canvas);
    draw_tide_warning(list, &camera, scene);
    draw_blocks(list, scene, scene_layout(&list->canvas),
                camera_avatar_rect(&camera, &animation->avatar, scene->course));
    if (!scene->course->level) {
        draw_zone_banner(list, &camera, scene);
    }
    draw_banner(list, &camera, scene->cheer, animation->celebration_age, 340, COLOR_ACCENT);
}
