#include "news/webhook.h"

#include "os/json.h"

#include <curl/curl.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum {
    TIMEOUT_MS = 15000,
    MAX_ANSWER_BYTES = 16 * 1024, /* that are kept, of its headers and of its body */
    SUPPRESS_EMBEDS = 1 << 2,
    HTTP_TIMEOUT = 408,
    HTTP_TOO_MANY = 429
};

struct Webhook {
    CURLM *multi; /* unlike a plain transfer, it can be interrupted */
    CURL *transfer;
    struct curl_slist *headers;
    atomic_bool is_interrupted;

    GString *answer_headers, *answer_body;
};

bool webhook_check_url(const char *url, Error **error) {
    g_autoptr(GUri) uri = strchr(url, ' ') ? NULL : g_uri_parse(url, G_URI_FLAGS_ENCODED, NULL);
    const char *host = uri ? g_uri_get_host(uri) : NULL;
    return !*url ||
           (host && *host &&
            g_strv_contains((const char *[]){"http", "https", NULL}, g_uri_get_scheme(uri))) ||
           error_set(error, ERROR_USAGE,
                     "expected a URL such as https://discord.com/api/webhooks/ID/TOKEN");
}

/* A backslash does not disarm @everyone, so a zero-width space breaks it up. */
void webhook_quote(GString *message, const char *text) {
    for (; *text; text++) {
        if (g_ascii_ispunct(*text)) {
            g_string_append_c(message, '\\');
        }
        g_string_append_c(message, *text);
        if (*text == '@') {
            g_string_append(message, "\u200b");
        }
    }
}

size_t webhook_count_chars(const char *text) {
    size_t count = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        count += g_utf8_get_char(text) > 0xffff ? 2 : 1;
    }
    return count;
}

static size_t keep_start(char *data, size_t one, size_t size, void *context) {
    (void)one;
    GString *kept = context;
    g_string_append_len(kept, data, (gssize)MIN(size, MAX_ANSWER_BYTES - kept->len));
    return size;
}

/* Without wait=true, Discord reports success also for a message that it then fails to save. */
static char *ask_for_confirmation(const char *url) {
    int size = (int)strcspn(url, "#");
    const char *query = memchr(url, '?', (size_t)size);
    return query && strstr(query, "wait=")
               ? g_strdup(url)
               : g_strdup_printf("%.*s%cwait=true", size, url, query ? '&' : '?');
}

Webhook *webhook_new(const char *url) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    Webhook *webhook = g_new(Webhook, 1);
    *webhook = (Webhook){curl_multi_init(), curl_easy_init(),
                         curl_slist_append(NULL, "Content-Type: application/json"),
                         .answer_headers = g_string_new(NULL), .answer_body = g_string_new(NULL)};
    CURL *transfer = webhook->transfer;
    AUTO_FREE char *target = ask_for_confirmation(url);
    curl_easy_setopt(transfer, CURLOPT_URL, target);
    curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, webhook->headers);
    /* Discord may block an agent that is not of this form. */
    curl_easy_setopt(transfer, CURLOPT_USERAGENT,
                     "DiscordBot (ghostclimb, " GHOSTCLIMB_VERSION ")");
    curl_easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(transfer, CURLOPT_TIMEOUT_MS, (long)TIMEOUT_MS);
    curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, keep_start);
    curl_easy_setopt(transfer, CURLOPT_WRITEDATA, webhook->answer_body);
    curl_easy_setopt(transfer, CURLOPT_HEADERFUNCTION, keep_start);
    curl_easy_setopt(transfer, CURLOPT_HEADERDATA, webhook->answer_headers);
    return webhook;
}

void webhook_free(Webhook *webhook) {
    curl_easy_cleanup(webhook->transfer);
    curl_multi_cleanup(webhook->multi);
    curl_slist_free_all(webhook->headers);
    g_string_free(webhook->answer_headers, true);
    g_string_free(webhook->answer_body, true);
    g_free(webhook);
    curl_global_cleanup();
}

static CURLcode perform(Webhook *webhook) {
    curl_multi_add_handle(webhook->multi, webhook->transfer);
    int running = 0;
    while (curl_multi_perform(webhook->multi, &running) == CURLM_OK && running &&
           !webhook->is_interrupted) {
        curl_multi_poll(webhook->multi, NULL, 0, TIMEOUT_MS, NULL);
    }
    const CURLMsg *end = curl_multi_info_read(webhook->multi, &(int){0});
    CURLcode result = end ? end->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(webhook->multi, webhook->transfer);
    return result;
}

static WebhookOutcome outcome_of(long status) {
    if (status == HTTP_TOO_MANY) {
        return WEBHOOK_LIMITED;
    }
    if (status == 400 || status == 413) {
        return WEBHOOK_REFUSED;
    }
    /* A redirection is not followed, as it would carry the secret elsewhere. */
    if (status >= 300 && status < 500 && status != HTTP_TIMEOUT) {
        return WEBHOOK_GONE;
    }
    return status / 100 == 2 ? WEBHOOK_TAKEN : WEBHOOK_FAILED;
}

/* `name` has the newline before it and the colon after. */
static double header_number(const char *headers, const char *name, double if_absent) {
    const char *line = g_strrstr(headers, name);
    return line ? g_ascii_strtod(line + strlen(name), NULL) : if_absent;
}

/* The body has fractions of a second, which the header may round either way. */
int64_t webhook_read_wait_ms(const char *headers, const char *body) {
    AUTO_FREE char *lower = g_ascii_strdown(headers, -1);
    AUTO(json_t) json = json_loads(body, 0, NULL);
    double seconds = fmax(json_number_value(json_object_get(json, "retry_after")),
                          header_number(lower, "\nretry-after:", 0));
    if (header_number(lower, "\nx-ratelimit-remaining:", 1) < 1) {
        seconds = fmax(seconds, header_number(lower, "\nx-ratelimit-reset-after:", 0));
    }
    return seconds > 0 ? (int64_t)(MIN(seconds, WEBHOOK_MAX_WAIT_SECONDS) * 1000) + 1 : 0;
}

WebhookAnswer webhook_post(Webhook *webhook, const char *message) {
    AUTO(json_t) json = json_pack("{s:s, s:{s:[]}, s:i}", "content", message, "allowed_mentions",
                                  "parse", "flags", SUPPRESS_EMBEDS);
    AUTO_FREE char *text = json_dumps(json, JSON_COMPACT);
    curl_easy_setopt(webhook->transfer, CURLOPT_COPYPOSTFIELDS, text ? text : "");
    g_string_truncate(webhook->answer_headers, 0);
    g_string_truncate(webhook->answer_body, 0);

    CURLcode result = perform(webhook);
    long status = 0;
    curl_easy_getinfo(webhook->transfer, CURLINFO_RESPONSE_CODE, &status);
    int64_t wait_ms = webhook_read_wait_ms(webhook->answer_headers->str, webhook->answer_body->str);
    WebhookAnswer answer = {outcome_of(status), wait_ms, ""};
    if (status == 0) {
        g_strlcpy(answer.problem, curl_easy_strerror(result), sizeof answer.problem);
    } else {
        g_snprintf(answer.problem, sizeof answer.problem, "HTTP %ld", status);
    }
    return answer;
}

bool webhook_wait(Webhook *webhook, int64_t ms) {
    int64_t end_us = g_get_monotonic_time() + ms * 1000;
    for (int64_t left_us;
         !webhook->is_interrupted && (left_us = end_us - g_get_monotonic_time()) > 0;) {
        curl_multi_poll(webhook->multi, NULL, 0, (int)(left_us / 1000) + 1, NULL);
    }
    return !webhook->is_interrupted;
}

void webhook_interrupt(Webhook *webhook) {
    webhook->is_interrupted = true;
    curl_multi_wakeup(webhook->multi);
}
