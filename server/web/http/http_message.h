/* A request and its answer as plain values, so that the site needs no sockets. */
#pragma once

#include "base/blob.h"
#include "base/memory.h"
#include "os/ip_address.h"

#include <glib.h>
#include <microhttpd.h>
#include <stdbool.h>
#include <stdint.h>

#define TYPE_HTML "text/html; charset=utf-8"
#define TYPE_ATOM "application/atom+xml; charset=utf-8"
#define TYPE_JSON "application/json"
#define TYPE_TEXT "text/plain; charset=utf-8"
#define TYPE_PNG "image/png"
#define TYPE_BYTES "application/octet-stream"

/* Its text is a stranger's, and need not be UTF-8. */
typedef struct {
    const char *method;
    const char *target;            /* the path and the query, still escaped */
    const char *host;              /* or NULL */
    const char *cookies;           /* or NULL */
    bool is_stranger;              /* to a private server: see access.h */
    bool is_unchecked;             /* its proof could not be looked up */
    int64_t now_ms;                /* on the monitor's steady clock */
    int64_t wait_ms;               /* above 0 if its address is over the limit */
    struct MHD_Connection *handle; /* for its other headers: see request_origin.h */
    IpAddress peer;
    bool is_forwarded; /* the peer is a trusted proxy, and has named the visitor */
} HttpRequest;

#define ALLOWED_METHODS "GET, HEAD, OPTIONS"

static inline bool http_method_is_allowed(const char *method) {
    return g_strv_contains((const char *const[]){"GET", "HEAD", "OPTIONS", NULL}, method);
}

bool http_accepts_gzip(const char *accept_encoding);

typedef enum {
    CACHE_NEVER,
    CACHE_CHECK, /* it may be kept, but not used without asking: a removed run goes at once */
    CACHE_FOREVER
} Caching;

typedef struct {
    unsigned status;
    const char *type;
    Blob *body;
    uint32_t checksum; /* of the body, for its ETag; 0 until http_response_checksum() */
    Caching caching;
    bool gzipped;    /* it is unpacked for a visitor who cannot */
    bool shared;     /* any site's scripts may read it */
    bool is_private; /* no cache that others use may keep it */
    bool hangs_up;   /* once it is sent, so that a crowd that polls holds no connections */
    char *cookie;    /* to set, or NULL */
    char *file_name; /* to save it as, or NULL. Only letters, digits and ".-_" */
    char *location;  /* of a redirection, or NULL */
} HttpResponse;

/* Works it out once. */
uint32_t http_response_checksum(HttpResponse *response);

/* Takes over `body`. */
static inline HttpResponse http_response(unsigned status, const char *type, GString *body) {
    size_t size = body->len;
    return (HttpResponse){
        .status = status, .type = type, .body = blob_take(g_string_free(body, FALSE), size)};
}

static inline void http_response_clear(HttpResponse *response) {
    blob_unref(response->body);
    g_free(response->file_name);
    g_free(response->location);
    g_free(response->cookie);
}
DEFINE_AUTO_CLEAR(HttpResponse, http_response_clear)

/* Queues it with its headers for caches, other origins and the browser's guards. The status becomes
 * 304 if the visitor has that very body already. */
enum MHD_Result http_response_send(struct MHD_Connection *handle, const HttpRequest *request,
                                   HttpResponse *response);
