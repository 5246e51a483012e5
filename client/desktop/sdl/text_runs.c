#include "desktop/sdl/text_runs.h"

#include "base/memory.h"

#include <fribidi.h>

/* Digits, spaces and punctuation count as Latin, so that they keep to the game's own font. */
static GUnicodeScript script_of(gunichar character, const TextRun *before) {
    if (character < 0x80) {
        return G_UNICODE_SCRIPT_LATIN;
    }
    GUnicodeScript script = g_unichar_get_script(character);
    return script == G_UNICODE_SCRIPT_INHERITED && before ? before->script : script;
}

static int compare_positions(const void *a, const void *b) {
    return ((const TextRun *)a)->position - ((const TextRun *)b)->position;
}

GArray *text_runs_of(const gunichar *text, int length) {
    GArray *runs = g_array_new(false, false, sizeof(TextRun));
    AUTO_FREE FriBidiLevel *levels = memory_new(FriBidiLevel, (gsize)length + 1);
    AUTO_FREE FriBidiStrIndex *positions = memory_new(FriBidiStrIndex, (gsize)length + 1);
    FriBidiParType direction = FRIBIDI_PAR_LTR; /* of the screens that names appear in */
    if (!fribidi_log2vis(text, length, &direction, NULL, positions, NULL, levels)) {
        return runs;
    }
    for (int i = 0; i < length; i++) {
        TextRun *last = i > 0 ? &g_array_index(runs, TextRun, runs->len - 1) : NULL;
        TextRun run = {i, 1, positions[i], script_of(text[i], last), levels[i] % 2 == 1};
        if (last && last->script == run.script && levels[i - 1] == levels[i]) {
            last->length++;
        } else {
            g_array_append_val(runs, run);
        }
    }
    g_array_sort(runs, compare_positions);
    return runs;
}
