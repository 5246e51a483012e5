#include "base/blob.h"
#include "base/macros.h"
#include "desktop/sdl/fonts.h"

#include "desktop/sdl/text_runs.h"
#include "support/check.h"
#include "support/scratch.h"

static Fonts *new_fonts(void) {
    AUTO(Error) error = NULL;
    Fonts *fonts = fonts_new(&error);
    assert_no_error(error);
    return fonts;
}

static Blob *pixels_of(Fonts *fonts, const char *text) {
    int ascent = 0;
    SDL_Surface *line = fonts_render(fonts, text, 24, &ascent);
    assert_non_null(line);
    Blob *pixels = blob_copy(line->pixels, (gsize)line->pitch * (gsize)line->h);
    SDL_FreeSurface(line);
    return pixels;
}

/* Letters that no font has would both be the same box. */
static void letters_of_many_scripts_have_their_own_shapes(G_GNUC_UNUSED void **state) {
    static const char *const pairs[][2] = {
        {"ő", "ệ"}, {"Ж", "Щ"}, {"λ", "ξ"}, {"ب", "ع"},   {"א", "ש"},   {"क", "म"},   {"ก", "ญ"},
        {"ა", "ზ"}, {"ሀ", "ም"}, {"அ", "க"}, {"あ", "ヌ"}, {"们", "这"}, {"한", "글"}, {"👻", "🚀"},
    };
    AUTO(Fonts) fonts = new_fonts();
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        AUTO(Blob) one = pixels_of(fonts, pairs[i][0]);
        AUTO(Blob) other = pixels_of(fonts, pairs[i][1]);
        if (blob_equal(one, other)) {
            fail_msg("%s looks like %s", pairs[i][0], pairs[i][1]);
        }
    }
}

static void arabic_letters_join(G_GNUC_UNUSED void **state) {
    AUTO(Fonts) fonts = new_fonts();
    assert_true(fonts_width(fonts, "بببب", 24) < 3 * fonts_width(fonts, "ب", 24));
}

static void right_to_left_words_are_ordered_within_their_line(G_GNUC_UNUSED void **state) {
    glong length = 0;
    AUTO_FREE gunichar *text = g_utf8_to_ucs4_fast("by אב גד!", -1, &length);
    g_autoptr(GArray) runs = text_runs_of(text, (int)length);
    static const int starts[] = {0, 6, 5, 3, 8};
    assert_int_equal(runs->len, COUNT_OF(starts));
    for (guint i = 0; i < runs->len; i++) {
        assert_int_equal(g_array_index(runs, TextRun, i).start, starts[i]);
        assert_int_equal(g_array_index(runs, TextRun, i).right_to_left, i >= 1 && i <= 3);
    }
}

static void empty_and_broken_text_do_no_harm(G_GNUC_UNUSED void **state) {
    AUTO(Fonts) fonts = new_fonts();
    int ascent = 0;
    assert_null(fonts_render(fonts, "", 24, &ascent));
    AUTO(Blob) broken = pixels_of(fonts, "a\xff");
    AUTO(Blob) mended = pixels_of(fonts, "a\uFFFD");
    assert_true(blob_equal(broken, mended));
}

/* As on a machine where no other font has emoji. */
static Fonts *new_fonts_of_one_family(const char *family) {
    char *folder = scratch_new();
    AUTO_FREE char *path = text_format("%s/fonts.conf", folder);
    AUTO_FREE char *config = text_format(
        "<fontconfig><include>/etc/fonts/fonts.conf</include><selectfont><acceptfont><pattern>"
        "<patelt name='family'><string>%s</string></patelt></pattern></acceptfont><rejectfont>"
        "<pattern/></rejectfont></selectfont></fontconfig>",
        family);
    assert_true(g_file_set_contents(path, config, -1, NULL));
    g_setenv("FONTCONFIG_FILE", path, true);
    Fonts *fonts = new_fonts();
    g_unsetenv("FONTCONFIG_FILE");
    scratch_free(folder);
    return fonts;
}

static void a_colour_emoji_is_as_large_as_the_text_around_it(G_GNUC_UNUSED void **state) {
    AUTO(Fonts) fonts = new_fonts_of_one_family("Noto Color Emoji");
    for (int size = 20; size <= 180; size *= 3) {
        int ascent = 0;
        SDL_Surface *line = fonts_render(fonts, "👻", size, &ascent);
        assert_in_range(line->w, size, size * 4 / 3);
        assert_int_equal(fonts_width(fonts, "👻", size), line->w);
        const uint32_t *pixels = line->pixels;
        assert_int_equal(pixels[line->h / 2 * line->w + line->w / 2] >> 28, 0xF); /* its body */
        assert_int_equal(pixels[line->h * line->w - 1] >> 24, 0);
        SDL_FreeSurface(line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(letters_of_many_scripts_have_their_own_shapes),
        cmocka_unit_test(arabic_letters_join),
        cmocka_unit_test(right_to_left_words_are_ordered_within_their_line),
        cmocka_unit_test(empty_and_broken_text_do_no_harm),
        cmocka_unit_test(a_colour_emoji_is_as_large_as_the_text_around_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
