#include "qr/qr_code.h"

#include <glib.h>
#include <qrencode.h>

enum {
    MARGIN = 4 /* modules, as the standard asks */
};

/* From the colour cube: themes change the first 16. */
#define BLACK_ON_WHITE "\033[38;5;16;48;5;231m"
#define WHITE_ON_BLACK "\033[38;5;231;48;5;16m"
#define USUAL_COLORS "\033[0m"

static Blob *encode(const char *text, size_t *side) {
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);
    if (!code) {
        return NULL;
    }
    size_t width = (size_t)code->width;
    *side = MARGIN + width + MARGIN;
    AUTO_FREE uint8_t *modules = memory_new(uint8_t, *side * *side);
    for (size_t i = 0; i < width * width; i++) {
        modules[(MARGIN + i / width) * *side + MARGIN + i % width] = code->data[i] & 1;
    }
    QRcode_free(code);
    return blob_copy(modules, *side * *side);
}

Blob *qr_code_encode(const char *text) {
    return encode(text, &(size_t){0});
}

/* A character is two modules high. Fonts leave gaps between their blocks, so the background paints
 * all that it can. Without colours, the ink is taken to be light, as most is. */
static void append_cell(GString *text, bool top_is_dark, bool bottom_is_dark, bool colors) {
    static const char *const light_halves[2][2] = {{"█", "▀"}, {"▄", " "}};
    if (colors) {
        g_string_append(text, top_is_dark ? WHITE_ON_BLACK : BLACK_ON_WHITE);
        g_string_append(text, top_is_dark == bottom_is_dark ? " " : "▄");
    } else {
        g_string_append(text, light_halves[top_is_dark][bottom_is_dark]);
    }
}

void qr_code_print_link(FILE *stream, const char *link) {
    size_t side = 0;
    AUTO(Blob) modules = encode(link, &side);
    bool colors = g_log_writer_supports_color(fileno(stream));
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t y = 0; y < side; y += 2) {
        g_string_append(text, "    ");
        for (const uint8_t *at = modules->data + y * side, *end = at + side; at < end; at++) {
            append_cell(text, at[0], y + 1 < side && at[side], colors);
        }
        g_string_append(text, colors ? USUAL_COLORS "\n" : "\n");
    }
    fprintf(stream, "\nFriends play in a browser, with nothing to install, at:\n    %s\n\n%s\n",
            link, text->str);
}
