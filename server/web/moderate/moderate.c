#include "web/moderate/moderate.h"

#include "admin/acts.h"
#include "files/ghost_file.h"
#include "store/admin_reader.h"

#include <string.h>

static ModerateAnswer say(unsigned status, const char *text) {
    AUTO_FREE char *printable = text_printable(text);
    return (ModerateAnswer){.response = http_response(status, TYPE_TEXT, g_string_new(printable))};
}

static ModerateAnswer fail(const Error *error) {
    if (error->code == ERROR_IO) { /* its words may name the operator's files */
        g_warning("a moderator's request failed: %s", error->message);
        return say(MHD_HTTP_SERVICE_UNAVAILABLE, "The records cannot be used just now");
    }
    return say(error->code == ERROR_REFUSED     ? MHD_HTTP_FORBIDDEN
               : error->code == ERROR_NOT_FOUND ? MHD_HTTP_NOT_FOUND
                                                : MHD_HTTP_BAD_REQUEST,
               error->message);
}

static ModerateAnswer answer_signed(const PageRequest *page, const HttpRequest *request) {
    const WebSources *sources = page->sources;
    AUTO(Error) error = NULL;
    Moderator moderator;
    if (!moderator_check_request(page, request, &moderator, &error)) {
        return fail(error);
    }
    AdminOrder order = {request_url_text(page->url, "act"), request_url_text(page->url, "subject"),
                        request_url_text(page->url, "text"), request_url_text(page->url, "until"),
                        &moderator.player};
    if (*order.verb) {
        AUTO_FREE char *sentence = admin_act(sources->store, &order, true, &error);
        return sentence ? say(MHD_HTTP_OK, sentence) : fail(error);
    }
    json_t *view = moderate_view(page, &moderator, &error);
    return view ? (ModerateAnswer){{.status = MHD_HTTP_OK}, "moderate_view.html", view}
                : fail(error);
}

/* The subject is RUN_ID.ghost or RUN_ID.content, as under /runs. */
static ModerateAnswer answer_run(const PageRequest *page) {
    AUTO_FREE char *text = g_strndup(page->subject, strcspn(page->subject, "."));
    const char *ending = page->subject + strlen(text);
    bool is_file = g_str_equal(ending, ".ghost");
    RunId id;
    if (!run_id_parse(&id, text, NULL) || !(is_file || g_str_equal(ending, ".content"))) {
        return say(MHD_HTTP_NOT_FOUND, "There is no such page");
    }
    AUTO(Error) error = NULL;
    AUTO(Run) run = moderator_check_ticket(page, request_url_text(page->url, "ticket"), &id, &error)
                        ? store_any_ghost(page->reader, &id, &error)
                        : NULL;
    if (!run) {
        return fail(error);
    }
    return (ModerateAnswer){
        .response = {.status = MHD_HTTP_OK,
                     .type = TYPE_BYTES,
                     .body = is_file ? ghost_file_encode(run) : blob_ref(run->bytes),
                     .file_name = is_file ? g_strdup(page->subject) : NULL}};
}

ModerateAnswer moderate_answer(const PageRequest *page, const HttpRequest *request) {
    AUTO(Error) error = NULL;
    bool is_safe = moderator_check_channel(request, &error);
    bool is_post = g_str_equal(request->method, "POST");
    if (!is_post && !*page->subject) {
        return (ModerateAnswer){{.status = is_safe ? MHD_HTTP_OK : MHD_HTTP_FORBIDDEN},
                                "moderate.html",
                                json_pack("{s:s}", "problem", is_safe ? "" : error->message)};
    }
    if (!is_safe) {
        return fail(error);
    }
    if (is_post) {
        return answer_signed(page, request);
    }
    if (g_str_equal(page->subject, "challenge")) {
        AUTO_FREE char *challenge = moderator_make_challenge(page);
        return say(MHD_HTTP_OK, challenge);
    }
    return answer_run(page);
}
