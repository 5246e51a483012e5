/* Any bytes as an invitation, a Cookie header, a time, and a name on its way to the webhook. */
#include "fuzz.h"

#include "admin/commands.h"
#include "news/webhook.h"
#include "proto/invite.h"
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
