#include "game/screens/heat.h"

enum {
    RETRY_US = 400000, /* long enough to see what happened */
    GO_US = 700000,
    LAST_SECONDS = 5, /* of a heat, which are counted aloud */
};

static void count_aloud(Heat *heat, const Race *race) {
    int to_start = ui_seconds_until(race->services->ui, race->plan.starts_us);
    int to_end = ui_seconds_until(race->services->ui, race->plan.ends_us);
    int second = to_start > 0 ? to_start : to_end <= LAST_SECONDS ? to_end : 0;
    if (second != heat->counted) {
        heat->counted = second;
        ui_play_sound(race->services->ui, second > 0 ? SOUND_COUNTDOWN : SOUND_GO);
    }
}

void heat_update(Heat *heat, Race *race) {
    const OnlineRoom *room = room_client_room(race->services->online->room);
    Ui *ui = race->services->ui;
    if (!room) {
        race->plan.starts_us = race->plan.ends_us = 0;
        race->attempt.on_countdown = false;
        return;
    }
    if (!race_is_out_of_time(race) && (!room->me || !room->me->racing)) {
        race->plan.ends_us = ui->now_us; /* the server has ended it early */
    }
    count_aloud(heat, race);
    if (race->attempt.phase == RACE_OVER && ui->now_us >= race->attempt.over_us + RETRY_US) {
        race_retry(race);
    }
    race_update(race);
    ui_redraw_in(ui, 0);
}

const char *heat_describe(const Race *race) {
    const OnlineRoom *room = room_client_room(race->services->online->room);
    const char *doing = race->attempt.on_countdown && race->attempt.phase == RACE_READY
                            ? "get ready"
                        : recorder_state(race->attempt.recorder)->height_px > 0 ? "climbing"
                                                                                : "on the ground";
    return room ? ui_format(race->services->ui, "heat %u, %s", room->view.heat, doing) : NULL;
}

static void draw_line_of(DrawList *list, Rect card, float down, const char *text, float size,
                         Color color) {
    draw_text(list, rect_middle_x(card), card.y + down, text,
              (TextStyle){size, color, ALIGN_CENTER, card.w - 12, .shadow = true});
}

/* The player's best attempt, and what it has to beat. */
static const char *standing_text(const Race *race, const OnlineRoom *room) {
    Ui *ui = race->services->ui;
    const Course *course = race->plan.choice.course;
    if (race->attempt.phase == RACE_RUNNING &&
        run_stream_why_not_live(race->services->online->stream)) {
        return "NOT COUNTING: RETRY";
    }
    if (room->me && room->me->place == 1) {
        return ui_format(ui, "YOU LEAD: %s", ui_format_result(ui, &room->me->result, course));
    }
    for (size_t i = 0; i < room->view.count; i++) {
        const RoomMember *member = &room->view.members[i];
        if (member->place == 1) {
            return ui_format(ui, "BEAT %s", ui_format_result(ui, &member->result, course));
        }
    }
    return ui_format(ui, "HEAT %u", room->view.heat);
}

static void draw_clock(const Race *race, const OnlineRoom *room, DrawList *list, Rect line) {
    int left =
        MIN(ui_seconds_until(race->services->ui, race->plan.ends_us), (int)room->view.heat_s);
    const char *text = ui_format(race->services->ui, "%d:%02d · %s", left / 60, left % 60,
                                 standing_text(race, room));
    widget_badge(list, line.x, rect_middle_y(line), ALIGN_LEFT, text,
                 left <= LAST_SECONDS ? COLOR_WARNING : COLOR_ACCENT);
}

void heat_draw(const Race *race, DrawList *list, const SceneLayout *layout) {
    const OnlineRoom *room = room_client_room(race->services->online->room);
    Ui *ui = race->services->ui;
    Rect card = layout->card;
    if (!room) {
        return;
    }
    draw_clock(race, room, list, layout->badges);
    if (race_is_out_of_time(race)) {
        draw_line_of(list, layout->route, 250 * layout->zoom, "TIME!", TEXT_HUGE, COLOR_ACCENT);
    } else if (race->attempt.phase == RACE_READY && race->retries == 0) {
        draw_fill(list, card, color_fade(COLOR_INK, 0.8F));
        draw_line_of(
            list, card, 22,
            ui_format(ui, "Heat %u · your best try in %u s", room->view.heat, room->view.heat_s),
            TEXT_ROW, COLOR_TEXT);
        int count = ui_seconds_until(race->services->ui, race->plan.starts_us);
        draw_line_of(list, card, 68, count > 0 ? ui_format(ui, "%d", count) : "Move to start",
                     count > 0 ? TEXT_HUGE : TEXT_LARGE, COLOR_ACCENT);
    } else if (race->attempt.on_countdown && race->attempt.phase == RACE_RUNNING &&
               ui->now_us < race->plan.starts_us + GO_US) {
        draw_line_of(list, layout->route, 250 * layout->zoom, "GO!", TEXT_HUGE, COLOR_GOOD);
    }
}
