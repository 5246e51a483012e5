#include "game/screens/start_card.h"

#include "game/race/race_goals.h"

enum {
    TITLE_HEIGHT = 42,
    PROMPT_HEIGHT = 38,
    PARAGRAPH_GAP = 3
};

static const char *level_aim(Ui *ui, const Level *level) {
    const char *coins =
        level->coin_count == 1 ? "the coin" : ui_format(ui, "all %u coins", level->coin_count);
    return ui_format(ui, "%s%s%s",
                     level->coin_count > 0 ? ui_format(ui, "Take %s to open the flag.", coins)
                                           : "Reach the flag.",
                     level->pickup_count > level->coin_count ? " A key opens the door." : "",
                     level->plan.pit == PIT_LOSE ? " One fall ends the run." : "");
}

static const char *aim_of(const Race *race) {
    const SimCourse *course = &race->plan.choice.course->sim;
    if (race->plan.takes_over) {
        return "You take over from here. Practice is never ranked.";
    }
    if (course->level) {
        return level_aim(race->services->ui, course->level);
    }
    if (race->attempt.purpose == RUN_DAILY) {
        return "Outclimb the tide. Pausing ends your score.";
    }
    return course->mode == MODE_CLASSIC ? "Climb as high as you can, and don't fall."
                                        : "Climb high, and stay above the tide.";
}

static const char *movement_of(Ui *ui, const SimCourse *course) {
    const Movement *movement = sim_movement(course);
    if (movement->sprint_speed > movement->run_speed) {
        return "Hold jump to go high. A run-up goes higher. Jump at a wall to kick off it.";
    }
    return ui_format(ui, "%s%s%s",
                     movement->jumps > 1 ? "You have two jumps." : "You have only one jump.",
                     movement->ease > 1 ? " You slide as you start and stop." : "",
                     movement->ceiling_bounces ? " Ceilings throw you back." : "");
}

/* NULL while there is nobody to name. */
static const char *rival_of(const Race *race) {
    Ui *ui = race->services->ui;
    const Run *challenger = race->plan.challenger;
    if (race->plan.takes_over || race->plan.is_lesson) {
        return NULL;
    }
    if (challenger && challenger->player[0] && run_beats(challenger, NULL)) {
        return ui_format(ui, "Beat %s's %s.", challenger->player, ui_format_run(ui, challenger));
    }
    return race_goal_text(ui, race_goal_after(race, race->attempt.best));
}

float start_card_draw(const Race *race, DrawList *list, Rect card) {
    const struct {
        const char *text;
        Color color;
    } paragraphs[] = {
        {aim_of(race), COLOR_TEXT},
        {movement_of(race->services->ui, &race->plan.choice.course->sim), COLOR_PALE},
        {rival_of(race), COLOR_MINT},
    };
    TextStyle style = {TEXT_SMALL, 0, ALIGN_CENTER, card.w - 12, .shadow = true};
    card.h = TITLE_HEIGHT + PROMPT_HEIGHT;
    for (size_t i = 0; i < COUNT_OF(paragraphs) && paragraphs[i].text; i++) {
        card.h += draw_paragraph_height(list, paragraphs[i].text, style) + PARAGRAPH_GAP;
    }
    draw_fill(list, card, color_fade(COLOR_INK, 0.8F));
    float x = rect_middle_x(card);
    float y = card.y + TITLE_HEIGHT;
    for (size_t i = 0; i < COUNT_OF(paragraphs) && paragraphs[i].text; i++) {
        style.color = paragraphs[i].color;
        y += draw_paragraph(list, x, y, paragraphs[i].text, style) + PARAGRAPH_GAP;
    }
    CourseChoice choice = race->plan.choice;
    const char *title = course_choice_credit(
        race->services->ui, course_choice_title(race->services, choice), choice.course->author);
    bool squeezed = draw_text_width(list, title, TEXT_LARGE) > style.max_width;
    style.size = squeezed ? TEXT_ROW : TEXT_LARGE;
    style.color = COLOR_TEXT;
    draw_text(list, x, card.y + 23, title, style);
    style.size = TEXT_BODY;
    style.color = COLOR_ACCENT;
    draw_text(list, x, y + PROMPT_HEIGHT / 2.0F - 2, "Move to start", style);
    return rect_bottom(card);
}
