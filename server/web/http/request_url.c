#include "web/http/request_url.h"

#include "base/number.h"
#include "base/terms.h"

#include <string.h>

/* NULL for a broken escape, a NUL, or what is not UTF-8. */
static char *unescape(const char *text, size_t size) {
    AUTO_FREE char *plain = g_uri_unescape_segment(text, text + size, NULL);
    return plain && g_utf8_validate(plain, -1, NULL) ? TAKE(plain) : NULL;
}

/* Unlike g_uri_parse_params(), this takes the names with no value that chats add to links. */
static bool parse_query(GHashTable *query, const char *text) {
    g_auto(GStrv) pairs = g_strsplit(text, "&", -1);
    for (char **pair = pairs; *pair; pair++) {
        size_t name_size = strcspn(g_strdelimit(*pair, "+", ' '), "=");
        const char *rest = *pair + name_size + ((*pair)[name_size] == '=');
        AUTO_FREE char *name = unescape(*pair, name_size);
        AUTO_FREE char *value = unescape(rest, strlen(rest));
        if (!name || !value) {
            return false;
        }
        g_hash_table_replace(query, TAKE(name), TAKE(value));
    }
    return true;
}

/* A proxy may send the whole URL. */
static const char *skip_origin(const char *text) {
    if (!g_str_has_prefix(text, "http://") && !g_str_has_prefix(text, "https://")) {
        return text;
    }
    const char *path = strchr(strstr(text, "//") + 2, '/');
    return path ? path : "/";
}

bool request_url_parse(RequestUrl *url, const char *text, Error **error) {
    *url = (RequestUrl){.query = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    text = skip_origin(text);
    size_t path_size = strcspn(text, "?");
    for (size_t i = 0; i < path_size; i++) {
        url->slashes += text[i] == '/';
    }
    if (strlen(text) > REQUEST_URL_MAX_SIZE) {
        return error_set(error, ERROR_TOO_LARGE, "the URL is longer than %d bytes",
                         REQUEST_URL_MAX_SIZE);
    }
    url->path = *text == '/' ? unescape(text, path_size) : NULL;
    return (url->path && parse_query(url->query, text + path_size + !!text[path_size])) ||
           error_set(error, ERROR_MALFORMED, "the URL is not percent-encoded UTF-8");
}

void request_url_clear(RequestUrl *url) {
    RELEASE(url->path, g_free);
    RELEASE(url->query, g_hash_table_unref);
}

const char *request_url_text(const RequestUrl *url, const char *name) {
    const char *value = g_hash_table_lookup(url->query, name);
    return value ? value : "";
}

bool request_url_number(const RequestUrl *url, const char *name, uint32_t min, uint32_t max,
                        uint32_t *number, Error **error) {
    const char *text = request_url_text(url, name);
    guint64 parsed = *number;
    if (*text && !number_parse(text, min, max, &parsed)) {
        AUTO_FREE char *range = g_strdup_printf("%s to be a number from %u to %u", name, min, max);
        return terms_expected(range, text, error);
    }
    *number = (uint32_t)parsed;
    return true;
}
