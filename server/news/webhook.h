/* Posts messages as Discord's webhooks take them, on libcurl. The URL is a secret, and is in no
 * message from here. The calls wait; one thread makes them, except where it says. */
#pragma once

#include "base/error.h"

#include <glib.h>

enum {
    WEBHOOK_MAX_CHARS = 2000, /* of a message, in UTF-16's units */
    WEBHOOK_MAX_WAIT_SECONDS = 24 * 60 * 60
};

/* "" passes. */
bool webhook_check_url(const char *url, Error **error);
/* Appends text so that it mentions nobody, and makes no formatting and no link. */
void webhook_quote(GString *message, const char *text);
size_t webhook_count_chars(const char *text);
/* The wait that an answer asks for, or 0. `headers` start with the status line. */
int64_t webhook_read_wait_ms(const char *headers, const char *body);

typedef struct Webhook Webhook;

Webhook *webhook_new(const char *url);
void webhook_free(Webhook *webhook);

typedef enum {
    WEBHOOK_TAKEN,
    WEBHOOK_LIMITED, /* send it again after the wait */
    WEBHOOK_FAILED,  /* it may work later */
    WEBHOOK_REFUSED, /* this message never will */
    WEBHOOK_GONE,    /* none will, and Discord bans those who keep trying */
} WebhookOutcome;

typedef struct {
    WebhookOutcome outcome;
    int64_t wait_ms; /* that the other end asks for before the next message */
    char problem[80];
} WebhookAnswer;

WebhookAnswer webhook_post(Webhook *webhook, const char *message);
/* False once it has been interrupted. */
bool webhook_wait(Webhook *webhook, int64_t ms);
/* Ends this post or wait, and all later ones. Any thread. */
void webhook_interrupt(Webhook *webhook);
