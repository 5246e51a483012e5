#include "base/macros.h"
#include "desktop/platform/desktop.h"
#include "desktop/platform/settings_file.h"
#include "open_profile.h"
#include "os/file.h"
#include "support/check.h"
#include "support/scratch.h"

#include <string.h>

static Settings parse(const char *text, const char *complaint) {
    AUTO_CLEAR(TextList) problems = {0};
    Settings settings = settings_default();
    settings_file_parse(&settings, text, strlen(text), &problems);
    assert_int_equal(problems.count, complaint ? 1 : 0);
    if (complaint) {
        assert_contains(problems.items[0], complaint);
    }
    return settings;
}

static void every_setting_survives_a_restart(void **state) {
    (void)state;
    char *folder = scratch_new();
    OpenProfile *open = open_profile(folder);
    Settings chosen = {"\"Zoë\" #1 ;)",
                       "Zoe",
                       "example.org:7777#ab12",
                       "",
                       5,
                       95,
                       1000,
                       true,
                       true,
                       {{{0}}},
                       .window_width = 900,
                       .window_height = 700};
    for (Binding binding = 0; binding < BINDING_COUNT; binding++) {
        settings_bind(&chosen, binding, (Scancode)(SCANCODE_SPACE + 40 * binding));
        settings_bind(&chosen, binding, scancode_of_button(PAD_RIGHT - binding));
    }
    settings_unbind(&chosen, SCANCODE_SPACE);
    open->profile->settings = chosen;
    profile_save_settings(open->profile);
    close_profile(open);

    open = open_profile(folder);
    const Settings *read = &open->profile->settings;
    assert_int_equal(open->notices[NOTICE_TROUBLE], 0);
    assert_string_equal(read->name, chosen.name);
    assert_string_equal(read->server, chosen.server);
    assert_true(read->volume == 5 && read->ghost_opacity == 95 && read->crowd == 1000);
    assert_true(read->reduced_motion && read->fullscreen);
    assert_true(read->window_width == 900 && read->window_height == 700);
    assert_memory_equal(read->keys, chosen.keys, sizeof chosen.keys);
    close_profile(open);
    scratch_free(folder);
}

static void a_file_saved_by_any_editor_reads_as_a_clean_one(void **state) {
    (void)state;
    Settings settings =
        parse("\uFEFFVolume\t=\t25  # quiet\r\n\r\n[keys]\r\n; mine\r"
              "name =\u00A0Zoë ; me\n  JUMP = \"z,x  leftshift\"\nreduced_motion=YES",
              NULL);
    assert_int_equal(settings.volume, 25);
    assert_string_equal(settings.name, "Zoë");
    assert_true(settings.reduced_motion);
    const Scancode usb_usage_ids[] = {0x1D, 0x1B, 0xE1};
    assert_memory_equal(settings.keys[CONTROLLER_KEYBOARD][BINDING_JUMP], usb_usage_ids,
                        sizeof usb_usage_ids);
}

static void names_read_as_release_0_1_0_wrote_them(void **state) {
    (void)state;
    assert_string_equal(parse("name = 'Ace'", NULL).name, "'Ace'");
    assert_string_equal(parse("name = a=b: [c]", NULL).name, "a=b: [c]");
    assert_string_equal(parse("name = \"\"\"Up\"\" ; #1\"", NULL).name, "\"Up\" ; #1");
}

static void a_bad_line_is_named_and_the_others_still_count(void **state) {
    (void)state;
    Settings settings =
        parse("crowd = 7\nvolume = 101\nghost_opacity = 9", ":2: volume must be a number from 0");
    assert_true(settings.crowd == 7 && settings.ghost_opacity == 9);
    assert_int_equal(settings.volume, settings_default().volume);
    parse("volme = 1", "no setting called \"volme\"");
    parse("volume", "`name = value`");
    parse("fullscreen = maybe", "on or off");
    parse("jump =", "needs a key");
    parse("jump = A, Spcae", "\"Spcae\"");
    parse("pad_jump = Space", "\"Space\"");
    parse("jump = A B C D", "at most 3");
    parse("name = caf\xE9", "UTF-8");
}

static void a_file_with_a_mistake_is_copied_before_it_is_replaced(void **state) {
    (void)state;
    char *folder = scratch_new();
    AUTO_FREE char *path = g_build_filename(folder, "settings.ini", NULL);
    assert_true(g_file_set_contents(path, "sever = a:1", -1, NULL));
    OpenProfile *open = open_profile(folder);
    assert_int_equal(open->notices[NOTICE_TROUBLE], 1);
    profile_save_settings(open->profile);
    close_profile(open);

    AUTO_FREE char *copy = g_strconcat(path, ".bak", NULL);
    AUTO_FREE char *text = NULL;
    assert_true(g_file_get_contents(copy, &text, NULL, NULL));
    assert_string_equal(text, "sever = a:1");
    scratch_free(folder);
}

static void two_windows_keep_each_others_changes(void **state) {
    (void)state;
    char *folder = scratch_new();
    OpenProfile *windows[] = {open_profile(folder), open_profile(folder)};
    windows[0]->profile->settings.volume = 5;
    windows[1]->profile->settings.crowd = 10;
    for (unsigned i = 0; i < COUNT_OF(windows); i++) {
        profile_name_seed(windows[i]->profile, SEED_WORD, i, "word");
        profile_save_settings(windows[i]->profile);
        close_profile(windows[i]);
    }
    OpenProfile *open = open_profile(folder);
    assert_int_equal(open->profile->settings.volume, 5);
    assert_int_equal(open->profile->settings.crowd, 10);
    assert_string_equal(profile_seed_name(open->profile, SEED_WORD, 0), "word");
    close_profile(open);
    scratch_free(folder);
}

static void rebinding_a_key_moves_no_other(void **state) {
    (void)state;
    Settings settings = settings_default();
    settings_bind(&settings, BINDING_JUMP, SCANCODE_R);
    assert_int_equal(settings_binding_of(&settings, SCANCODE_R), BINDING_JUMP);
    assert_int_equal(settings_binding_of(&settings, SCANCODE_SPACE), BINDING_JUMP);
    assert_int_equal(settings.keys[CONTROLLER_KEYBOARD][BINDING_RETRY][0], SCANCODE_NONE);

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 2000; i++) {
        Binding binding = (Binding)g_rand_int_range(random, 0, BINDING_COUNT);
        Scancode key = (Scancode)g_rand_int_range(random, SCANCODE_A, SCANCODE_A + 8);
        settings_bind(&settings, binding, key);
        assert_int_equal(settings.keys[CONTROLLER_KEYBOARD][binding][0], key);
        assert_int_equal(settings_binding_of(&settings, key), binding);
    }
}

static void a_folder_that_cannot_be_made_is_named(void **state) {
    (void)state;
    char *folder = scratch_new();
    AUTO_FREE char *file = g_build_filename(folder, "a file", NULL);
    assert_true(g_file_set_contents(file, "", 0, NULL));
    Error *error = NULL;
    assert_null(desktop_open(&(DesktopConfig){.profile = file}, &error));
    assert_error(&error, ERROR_IO, file);
    scratch_free(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_survives_a_restart),
        cmocka_unit_test(a_file_saved_by_any_editor_reads_as_a_clean_one),
        cmocka_unit_test(names_read_as_release_0_1_0_wrote_them),
        cmocka_unit_test(a_bad_line_is_named_and_the_others_still_count),
        cmocka_unit_test(a_file_with_a_mistake_is_copied_before_it_is_replaced),
        cmocka_unit_test(two_windows_keep_each_others_changes),
        cmocka_unit_test(rebinding_a_key_moves_no_other),
        cmocka_unit_test(a_folder_that_cannot_be_made_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
