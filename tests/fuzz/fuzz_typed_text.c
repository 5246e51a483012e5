/* Any bytes as an invitation, a course, a pasted link, a Cookie header, a time, a name on its way
 * to the webhook, and the webhook's answer. */
#include "fuzz.h"

#include "admin/commands.h"
#include "game/screens/links.h"
#include "news/webhook.h"
#include "os/unicode.h"
#include "proto/invite.h"
#include "replay/course_spec.h"
#include "web/site/access.h"

#include <string.h>

static void read_invitation(const char *text) {
    char code[DEVICE_CODE_SIZE];
    char again[DEVICE_CODE_SIZE];
    if (invite_parse(code, text, NULL)) {
        g_assert_true(invite_parse(again, code, NULL));
        g_assert_cmpstr(again, ==, code);
    }
}

static void read_course(const char *text) {
    CourseSpec spec;
    if (course_spec_parse(&spec, text, unicode_fold, NULL)) {
        g_assert_cmpuint(spec.event_course, <=, EVENT_MAX_COURSES);
        g_assert_nonnull(memchr(spec.event_name, 0, sizeof spec.event_name));
        g_assert_nonnull(memchr(spec.level_name, 0, sizeof spec.level_name));
    }
}

static void read_link(const char *text) {
    Ui ui = {0};
    g_assert_nonnull(strstr(text, link_room_code(&ui, text)));
    const char *address = link_server_address(&ui, text);
    g_assert_true(address == text || (strchr(address, ':') && !strchr(address, '/')));
    text_list_clear(&ui.texts);
}

static void read_answer(const char *text) {
    const char *gap = strstr(text, "\r\n\r\n");
    AUTO_FREE char *headers = g_strndup(text, gap ? (size_t)(gap - text) : strlen(text));
    int64_t wait_ms = webhook_read_wait_ms(headers, gap ? gap : "");
    g_assert_true(wait_ms >= 0 && wait_ms / 1000 <= WEBHOOK_MAX_WAIT_SECONDS);
}

static void quote(const char *text) {
    g_autoptr(GString) message = g_string_new(NULL);
    webhook_quote(message, text);
    g_assert_true(g_utf8_validate(message->str, -1, NULL));
    for (const char *at = message->str; *at; at++) {
        g_assert_true(*at == '\\' ? g_ascii_ispunct(*++at) : !g_ascii_ispunct(*at));
        g_assert_true(*at != '@' || g_str_has_prefix(at, "@\u200b"));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO_FREE char *text = g_strndup(size > 0 ? (const char *)data : "", size);
    read_invitation(text);
    read_course(text);
    read_link(text);
    read_answer(text);
    AUTO_FREE char *cookie = access_find_cookie(text, "pass");
    g_assert_true(!strchr(cookie, ';') && strstr(text, cookie));
    int64_t seconds;
    if (admin_parse_time("--until", text, &seconds, NULL)) {
        g_assert_true(seconds > 0);
    }
    if (g_utf8_validate(text, -1, NULL)) {
        quote(text);
    }
    return 0;
}
