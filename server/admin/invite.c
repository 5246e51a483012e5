/* `invite`: the codes that let newcomers into a private server. */
#include "admin/commands.h"
#include "base/date.h"
#include "base/number.h"
#include "store/invites.h"

#include <inttypes.h>
#include <sodium.h>

enum {
    USUAL_DAYS = 7
};

static ShortText describe_end(int64_t expires_at) {
    return expires_at == INT64_MAX ? (ShortText){"never"} : admin_time(expires_at);
}

bool admin_invite(const AdminRequest *request, Error **error) {
    const char *until = request->options->until;
    int64_t expires_at = admin_now() + (int64_t)USUAL_DAYS * DATE_SECONDS_PER_DAY;
    if (until && text_equal_any_case(until, "never")) {
        expires_at = INT64_MAX;
    } else if (until && !admin_parse_time("--until", until, &expires_at, error)) {
        return false;
    }
    if (expires_at <= admin_now()) {
        return error_set(error, ERROR_USAGE,
                         "--until: %s has passed; give a later time, or `never`", until);
    }
    AUTO_FREE char *end = g_strdup_printf("%" PRId64, expires_at);
    return admin_change(request->folder, (char *[]){(char *)"invite", (char *)"make", end, NULL},
                        error);
}

bool admin_invite_list(const AdminRequest *request, Error **error) {
    g_autoptr(GArray) invites = store_invites(request->reader, error);
    for (guint i = 0; invites && i < invites->len; i++) {
        const StoreInvite *invite = &g_array_index(invites, StoreInvite, i);
        bool has_expired = invite->expires_at <= admin_now();
        ShortText end = describe_end(invite->expires_at);
        if (request->options->json) {
            admin_print_json(json_pack("{s:s, s:s, s:s?, s:b, s:I}", "code", invite->code, "made",
                                       admin_time(invite->made_at).text, "until",
                                       invite->expires_at == INT64_MAX ? NULL : end.text, "expired",
                                       has_expired, "joined", (json_int_t)invite->joined));
        } else {
            cli_print("%s  %s %-20s  %u joined", invite->code, has_expired ? "expired" : "expires",
                      end.text, invite->joined);
        }
    }
    return invites != NULL;
}

static void append_ways_in(char **text, Store *store, const char *code) {
    AUTO(StoreReader) reader = store_reader_new(store, NULL);
    AUTO_CLEAR(StoreEntrance) entrance = reader ? store_entrance(reader) : (StoreEntrance){0};
    if (!entrance.game) {
        text_append(text, "\nnote      there is no link until the server has started once");
        return;
    }
    if (*entrance.page) {
        text_append(text, "\nlink      %s?" INVITE_QUERY "%s", entrance.page, code);
    }
    text_append(text, "\ndesktop   ghostclimb --server %s --invite %s", entrance.game, code);
    if (entrance.is_open) {
        text_append(text, "\nnote      the server is open to all until server.access is `invite`");
    }
}

static char *make(Store *store, const char *end, Error **error) {
    uint64_t expires_at = 0;
    if (!number_parse(end, 1, INT64_MAX, &expires_at)) {
        return error_null(error, ERROR_USAGE, ADMIN_UNKNOWN_COMMAND);
    }
    StoreInvite invite = {.made_at = admin_now(), .expires_at = (int64_t)expires_at};
    uint8_t random[INVITE_CODE_LETTERS];
    randombytes_buf(random, sizeof random);
    device_code_make(invite.code, random, sizeof random);
    if (!store_add_invite(store, &invite, error)) {
        return NULL;
    }
    char *text = text_format("code      %s\nexpires   %s", invite.code,
                             describe_end(invite.expires_at).text);
    append_ways_in(&text, store, invite.code);
    return text;
}

char *admin_change_invite(Store *store, const char *verb, const char *operand, Error **error) {
    if (g_str_equal(verb, "make")) {
        return make(store, operand, error);
    }
    if (!g_str_equal(verb, "withdraw")) {
        return error_null(error, ERROR_USAGE, ADMIN_UNKNOWN_COMMAND);
    }
    char code[DEVICE_CODE_SIZE];
    return invite_parse(code, operand, error) && store_withdraw_invite(store, code, error)
               ? text_format("withdrew %s; those who have joined by it stay, unless you ban them",
                             code)
               : NULL;
}
