#include "web/http/http_message.h"

#include "base/bytes.h"
#include "core/monitor/clock.h"
#include "os/inflate.h"
#include "web/http/request_origin.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

/* Only our own files, nothing inline, and no framing. */
#define CONTENT_POLICY                                                                             \
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; " \
    "connect-src 'self'; worker-src 'self'; manifest-src 'self'; form-action 'self'; "             \
    "base-uri 'none'; frame-ancestors 'none'"

static const char *const cache_controls[] = {
    [CACHE_NEVER] = "no-store",
    [CACHE_CHECK] = "no-cache",
    [CACHE_FOREVER] = "public, max-age=31536000, immutable",
};

uint32_t http_response_checksum(HttpResponse *response) {
    if (!response->checksum) {
        response->checksum = (uint32_t)XXH3_64bits(response->body->data, response->body->size);
    }
    return response->checksum;
}

/* Returns whether the visitor has sent the same tag, which a proxy may have marked as weak. */
static bool add_tag(struct MHD_Response *reply, struct MHD_Connection *handle,
                    HttpResponse *response) {
    char tag[32];
    g_snprintf(tag, sizeof tag, "\"%zx-%x\"", response->body->size,
               http_response_checksum(response));
    MHD_add_response_header(reply, "ETag", tag);
    const char *known = request_header(handle, "If-None-Match");
    return strstr(known, tag) || g_str_equal(known, "*");
}

static void add_sharing(struct MHD_Response *reply, const HttpRequest *request) {
    MHD_add_response_header(reply, "Access-Control-Allow-Origin", "*");
    MHD_add_response_header(reply, "Access-Control-Expose-Headers", "ETag, Retry-After");
    if (g_str_equal(request->method, "OPTIONS")) {
        MHD_add_response_header(reply, "Access-Control-Allow-Methods", ALLOWED_METHODS);
        MHD_add_response_header(reply, "Access-Control-Allow-Headers", "*");
        MHD_add_response_header(reply, "Access-Control-Max-Age", "86400");
    }
}

static void add_advice(struct MHD_Response *reply, const HttpRequest *request,
                       const HttpResponse *response) {
    if (response->status == MHD_HTTP_METHOD_NOT_ALLOWED ||
        response->status == MHD_HTTP_NO_CONTENT) {
        MHD_add_response_header(reply, "Allow", ALLOWED_METHODS);
    }
    if (response->status == MHD_HTTP_TOO_MANY_REQUESTS) {
        AUTO_FREE char *seconds = g_strdup_printf("%" PRId64, request->wait_ms / SECOND_MS + 1);
        MHD_add_response_header(reply, "Retry-After", seconds);
    }
    if (response->file_name) {
        AUTO_FREE char *how = g_strdup_printf("attachment; filename=\"%s\"", response->file_name);
        MHD_add_response_header(reply, "Content-Disposition", how);
    }
    if (response->cookie) {
        MHD_add_response_header(reply, "Set-Cookie", response->cookie);
    }
    if (response->is_private) {
        MHD_add_response_header(reply, "Cache-Control", "private");
    }
    if (response->hangs_up) {
        MHD_add_response_header(reply, "Connection", "close");
    }
    if (response->location) {
        MHD_add_response_header(reply, "Location", response->location);
    }
}

bool http_accepts_gzip(const char *accept_encoding) {
    const char *gzip = strstr(accept_encoding, "gzip");
    const char *rest = gzip ? gzip + strlen("gzip") : "";
    rest += strspn(rest, " ;");
    return gzip && (!g_str_has_prefix(rest, "q=") || g_ascii_strtod(rest + 2, NULL) > 0);
}

/* Of our own files, whose last four bytes give their size. */
static Blob *gunzip(const Blob *packed) {
    ByteReader end = bytes_reader(packed->data + packed->size - 4, 4);
    size_t size = bytes_read_uint(&end, 4);
    uint8_t *data = g_malloc(size);
    bool unpacked = inflate_exactly(data, size, packed->data, packed->size, true);
    g_assert(unpacked);
    return blob_take(data, size);
}

enum MHD_Result http_response_send(struct MHD_Connection *handle, const HttpRequest *request,
                                   HttpResponse *response) {
    bool sends_gzip =
        response->gzipped && http_accepts_gzip(request_header(handle, "Accept-Encoding"));
    if (response->gzipped && !sends_gzip) {
        AUTO(Blob) packed = response->body;
        response->body = gunzip(packed);
    }
    void *data = (void *)response->body->data; /* it is only read */
    struct MHD_Response *reply = MHD_create_response_from_buffer_with_free_callback_cls(
        response->body->size, data, (MHD_ContentReaderFreeCallback)blob_unref, response->body);
    if (!reply) {
        return MHD_NO;
    }
    blob_ref(response->body);
    MHD_add_response_header(reply, "Content-Type", response->type);
    MHD_add_response_header(reply, "Cache-Control", cache_controls[response->caching]);
    MHD_add_response_header(reply, "Content-Security-Policy", CONTENT_POLICY);
    MHD_add_response_header(reply, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(reply, "Referrer-Policy", "no-referrer");
    add_advice(reply, request, response);
    if (response->gzipped) {
        MHD_add_response_header(reply, "Vary", "Accept-Encoding");
    }
    if (sends_gzip) {
        MHD_add_response_header(reply, "Content-Encoding", "gzip");
    }
    if (response->shared) {
        add_sharing(reply, request);
    }
    if (response->caching != CACHE_NEVER && add_tag(reply, handle, response)) {
        response->status = MHD_HTTP_NOT_MODIFIED;
    }
    enum MHD_Result result = MHD_queue_response(handle, response->status, reply);
    MHD_destroy_response(reply);
    return result;
}
