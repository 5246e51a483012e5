/* /moderate. Its page is empty: client/browser/moderate.js fills it by signed POSTs, each of which
 * asks for a view or gives an order. */
#pragma once

#include "web/moderate/moderator_login.h"
#include "web/pages/page.h"

/* A finished response, or with a `file` only its status, and what that template is to show. */
typedef struct {
    HttpResponse response;
    const char *file;
    json_t *page; /* the caller frees it */
} ModerateAnswer;

ModerateAnswer moderate_answer(const PageRequest *page, const HttpRequest *request);

/* What the query asks to see, for templates/moderate_view.html. In views.c. */
json_t *moderate_view(const PageRequest *page, const Moderator *moderator, Error **error);
