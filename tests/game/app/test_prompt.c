/* Typing through an input method. */
#include "player.h"

static void send_text(Player *player, AppEventKind kind, const char *text) {
    player_send(player, (AppEvent){kind, .text = text});
    player_idle(player, 1);
}

static void text_is_shown_while_composed_and_enter_waits_for_its_commit(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    player_start(player, NULL);
    player_click(player, "Courses");
    player_click(player, "Type a seed");
    send_text(player, APP_EVENT_TEXT, "4");
    send_text(player, APP_EVENT_COMPOSING, "に");
    const DrawCommand *shown = player_sees(player, "4に");
    assert_non_null(shown);
    Rect field = player->frame.text_field;
    assert_true(shown->rect.x > field.x && shown->rect.x < field.x + field.w);
    assert_true(shown->rect.y > field.y && shown->rect.y < field.y + field.h);

    player_tap(player, SCANCODE_ENTER);
    assert_screen(player, "Typing");
    send_text(player, APP_EVENT_TEXT, "2");
    assert_null(player_sees(player, "に"));
    player_tap(player, SCANCODE_ENTER);
    assert_sees(player, "Ascent 42");
}

static void a_platforms_own_field_replaces_the_text_unless_that_is_too_long(void **state) {
    Player *player = *state;
    player_start(player, NULL);
    assert_null(player->frame.typed);
    player_click(player, "Settings");
    player_click(player, "Name");
    send_text(player, APP_EVENT_EDITED, "Mole");
    send_text(player, APP_EVENT_EDITED, "Moth");
    AUTO_FREE char *too_long = text_format("%0*d", RUN_PLAYER_SIZE, 0);
    send_text(player, APP_EVENT_EDITED, too_long);
    assert_string_equal(player->frame.typed, "Moth");
    send_text(player, APP_EVENT_EDITED, "");
    assert_string_equal(player->frame.typed, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(text_is_shown_while_composed_and_enter_waits_for_its_commit),
        PLAYER_TEST(a_platforms_own_field_replaces_the_text_unless_that_is_too_long),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
