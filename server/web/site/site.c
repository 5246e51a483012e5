#include "web/site/site.h"

#include "base/embedded.h"
#include "base/macros.h"
#include "base/text.h"
#include "files/ghost_file.h"
#include "net/address.h"
#include "web/moderate/moderate.h"
#include "web/site/access.h"
#include "web/site/generated_files.h"
#include "web/site/health.h"
#include "web/site/routes.h"
#include "web/static/static_files.h"
#include "web/templates/filters.h"

#include <string.h>

enum {
    USUAL_PAGE_BYTES = 24 * 1024
};

#define GZIP_MAGIC "\x1f\x8b" /* the build packs the assets that shrink */

extern const EmbeddedFile web_templates[];

struct Site {
    const WebSources *sources;
    GUri *url;    /* or NULL */
    char *prefix; /* its path, with no slash at the end */
    /* Changes with any asset. It is in their paths, so that browsers may keep them for good. */
    char assets_version[sizeof "ffffffff"];
    GeneratedFiles *generated;
    Template *layout;
    GHashTable *templates; /* by file name */
};

/* One request on its way to an answer. */
typedef struct {
    const Site *site;
    const HttpRequest *request;
    RequestUrl url;
    RouteMatch match;
    unsigned depth; /* folders between the site's root and the page */
    PageRequest page;
} SiteCall;

static Template *parse_page(const EmbeddedFile *file, const Template *layout) {
    AUTO(Error) error = NULL;
    Template *template = template_parse((const char *)file->data, layout, template_filters, &error);
    if (!template) {
        g_error("%s", error->message);
    }
    return template;
}

static char *without_last_slash(const char *text) {
    return g_strndup(text, strlen(text) - (g_str_has_suffix(text, "/") ? 1 : 0));
}

Site *site_new(const WebSources *sources) {
    Site *site = g_new0(Site, 1);
    site->sources = sources;
    site->generated = generated_files_new();
    site->url = web_parse_url(sources->options->url, NULL);
    site->prefix = without_last_slash(site->url ? g_uri_get_path(site->url) : "");
    g_snprintf(site->assets_version, sizeof site->assets_version, "%08x", static_files_checksum());
    site->layout = parse_page(embedded_find(web_templates, "layout.html"), NULL);
    site->templates =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)template_free);
    for (const EmbeddedFile *file = web_templates; file->name; file++) {
        g_hash_table_insert(site->templates, (char *)file->name, parse_page(file, site->layout));
    }
    return site;
}

void site_free(Site *site) {
    g_hash_table_unref(site->templates);
    template_free(site->layout);
    generated_files_free(site->generated);
    g_free(site->prefix);
    RELEASE(site->url, g_uri_unref);
    g_free(site);
}

/* The Host header, if it is a host's name and perhaps a port. */
static bool parse_host(const SiteCall *call, ServerName *name) {
    const char *host = call->request->host;
    return host && server_name_parse(name, host, NULL) && !name->has_fingerprint;
}

/* Holds only what is safe to paste into a shell. */
static char *join_address(const SiteCall *call) {
    const Site *site = call->site;
    ServerName name;
    if (!server_name_parse(&name, site->sources->options->public_address, NULL)) {
        if (!(site->url && server_name_parse(&name, g_uri_get_host(site->url), NULL)) &&
            !parse_host(call, &name)) {
            g_strlcpy(name.host, "localhost", sizeof name.host);
        }
        name.port = site->sources->game_port;
    }
    char key[FINGERPRINT_TEXT_SIZE];
    return g_strdup_printf("%s:%u#%s", name.host, name.port,
                           fingerprint_format(key, &site->sources->fingerprint));
}

/* For link previews, which cannot be relative. "" if it is not known. */
static char *absolute_root(const SiteCall *call) {
    ServerName name;
    if (call->site->url) {
        return without_last_slash(call->site->sources->options->url);
    }
    return parse_host(call, &name) ? g_strconcat("http://", call->request->host, NULL)
                                   : g_strdup("");
}

static HttpResponse render(const SiteCall *call, unsigned status, const char *file,
                           const json_t *page) {
    if (call->match.is_api) {
        return http_response(status, TYPE_JSON, json_to_text(page));
    }
    const Site *site = call->site;
    g_autoptr(GString) root = g_string_new(call->depth == 0 ? "./" : "");
    for (unsigned i = 0; i < call->depth; i++) {
        g_string_append(root, "../");
    }
    AUTO(json_t) outer =
        json_pack("{s:s, s:o, s:o, s:s, s:s, s:b, s:b}", "root", root->str, "static",
                  json_sprintf("static/%s/", site->assets_version), "site_url",
                  json_take_string(absolute_root(call)), "server",
                  call->request->is_stranger ? "Ghostclimb" : site->sources->policy->name, "join",
                  call->page.join, "has_game", static_files_have_game(), "has_viewer",
                  static_files_find("viewer.wasm") != NULL);
    if (site->sources->policy->access != ACCESS_OPEN) {
        json_object_set_new(outer, "cookies", json_take_string(access_cookie_stem(site->sources)));
    }
    GString *html = g_string_sized_new(USUAL_PAGE_BYTES);
    template_render(g_hash_table_lookup(site->templates, file), "page", outer, page, html);
    return http_response(status, g_str_has_suffix(file, ".xml") ? TYPE_ATOM : TYPE_HTML, html);
}

static HttpResponse refuse(const SiteCall *call, unsigned status, const char *reason,
                           const char *message) {
    AUTO(json_t) page = json_pack("{s:s, s:o}", "error", reason, "message",
                                  json_take_string(text_printable(message)));
    return render(call, status, "error.html", page);
}

static HttpResponse answer_unavailable(const SiteCall *call) {
    return refuse(call, MHD_HTTP_SERVICE_UNAVAILABLE, "unavailable",
                  "the records cannot be read just now; try again shortly");
}

static HttpResponse fail(const SiteCall *call, const Error *error) {
    switch (error->code) {
    case ERROR_NOT_FOUND:
        return refuse(call, MHD_HTTP_NOT_FOUND, "not_found", error->message);
    case ERROR_MALFORMED:
        return refuse(call, MHD_HTTP_BAD_REQUEST, "bad_request", error->message);
    case ERROR_TOO_LARGE:
        return refuse(call, MHD_HTTP_URI_TOO_LONG, "too_long", error->message);
    default: /* its words may name the operator's files */
        if (store_health(call->site->sources->store).is_reachable) { /* an outage is logged once */
            g_warning("a web page could not be made: %s", error->message);
        }
        return answer_unavailable(call);
    }
}

static HttpResponse answer_page(const SiteCall *call) {
    AUTO(Error) error = NULL;
    AUTO(json_t) page = call->match.route->make(&call->page, &error);
    if (!page) {
        return fail(call, error);
    }
    HttpResponse response = render(call, MHD_HTTP_OK, call->match.route->file, page);
    response.caching = CACHE_CHECK;
    response.hangs_up = call->match.route->make == page_live;
    return response;
}

/* Takes over `body`. */
static HttpResponse answer_file(const char *type, Blob *body) {
    return (HttpResponse){MHD_HTTP_OK, type, body, .caching = CACHE_CHECK};
}

static HttpResponse answer_run(const SiteCall *call) {
    AUTO(Error) error = NULL;
    RunId id;
    AUTO(Run) run = page_parse_run_id(&call->page, &id, &error)
                        ? store_ghost(call->page.reader, &id, &error)
                        : NULL;
    if (!run) {
        return fail(call, error);
    }
    if (call->match.route->kind == ROUTE_PREVIEW) {
        return answer_file(TYPE_PNG, generated_files_preview(call->site->generated, run));
    }
    if (call->match.route->kind == ROUTE_CONTENT) {
        return answer_file(TYPE_BYTES, blob_ref(run->bytes));
    }
    HttpResponse response = answer_file(TYPE_BYTES, ghost_file_encode(run));
    response.file_name = g_strconcat(call->match.subject, ".ghost", NULL);
    return response;
}

static HttpResponse answer_moderator(const SiteCall *call) {
    ModerateAnswer answer = moderate_answer(&call->page, call->request);
    AUTO(json_t) page = answer.page;
    return page ? render(call, answer.response.status, answer.file, page) : answer.response;
}

static HttpResponse answer_not_found(const SiteCall *call) {
    return refuse(call, MHD_HTTP_NOT_FOUND, "not_found", "there is no such page");
}

static const char *type_of(const char *name) {
    static const struct {
        const char *ending, *type;
    } types[] = {{".css", "text/css; charset=utf-8"},
                 {".js", "text/javascript; charset=utf-8"},
                 {".json", TYPE_JSON},
                 {".png", TYPE_PNG},
                 {".webp", "image/webp"},
                 {".bin", TYPE_BYTES},
                 {".wasm", "application/wasm"}};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (g_str_has_suffix(name, types[i].ending)) {
            return types[i].type;
        }
    }
    return TYPE_TEXT;
}

/* A path with another version's hash, from a page made before an upgrade, is served uncached. */
static HttpResponse answer_asset(const SiteCall *call) {
    const char *path = call->match.route->file ? call->match.route->file : call->match.subject;
    const char *slash = strchr(path, '/');
    bool is_current = g_str_has_prefix(path, call->site->assets_version);
    const EmbeddedFile *file = static_files_find(slash ? slash + 1 : path);
    if (!file) {
        return answer_not_found(call);
    }
    return (HttpResponse){.status = MHD_HTTP_OK,
                          .type = type_of(file->name),
                          .body = blob_copy(file->data, file->size),
                          .caching = is_current ? CACHE_FOREVER : CACHE_CHECK,
                          .gzipped = g_str_has_prefix((const char *)file->data, GZIP_MAGIC)};
}

/* All else is closed to strangers, whatever routes there come to be. */
static bool tells_nothing(const WebRoute *route) {
    return route && (route->kind == ROUTE_ASSET || route->kind == ROUTE_HEALTH ||
                     route->kind == ROUTE_SOCKET);
}

/* A player's browser may have no pass yet, so the game is given out, with nothing filled in. */
static HttpResponse answer_stranger(const SiteCall *call) {
    const WebRoute *route = call->match.route;
    if (route && route->kind == ROUTE_GAME && static_files_have_game()) {
        AUTO(json_t) blank = json_object();
        return render(call, MHD_HTTP_OK, route->file, blank);
    }
    if (call->request->is_unchecked) {
        return answer_unavailable(call);
    }
    AUTO(json_t) page =
        json_pack("{s:s, s:s}", "error", "private", "message",
                  *request_url_text(&call->url, "invite") ? INVITE_WRONG : INVITE_NEEDED);
    return render(call, MHD_HTTP_FORBIDDEN, "private.html", page);
}

static HttpResponse dispatch(const SiteCall *call, const Error *url_error) {
    const HttpRequest *request = call->request;
    if (request->wait_ms > 0) {
        return refuse(call, MHD_HTTP_TOO_MANY_REQUESTS, "rate_limited",
                      "too many requests have come from your address; try again shortly");
    }
    bool may_post = call->match.route && call->match.route->kind == ROUTE_MODERATE;
    if (!http_method_is_allowed(request->method) &&
        !(may_post && g_str_equal(request->method, "POST"))) {
        return refuse(call, MHD_HTTP_METHOD_NOT_ALLOWED, "read_only", "this site is read-only");
    }
    if (g_str_equal(request->method, "OPTIONS")) {
        return http_response(MHD_HTTP_NO_CONTENT, TYPE_TEXT, g_string_new(NULL));
    }
    if (url_error) {
        return fail(call, url_error);
    }
    if (request->is_stranger && !tells_nothing(call->match.route)) {
        return answer_stranger(call);
    }
    if (!call->match.route) {
        return answer_not_found(call);
    }
    switch (call->match.route->kind) {
    case ROUTE_PAGE:
    case ROUTE_GAME:
    case ROUTE_FEED:
        return answer_page(call);
    case ROUTE_BOT_RUN:
        return answer_file(TYPE_BYTES, generated_files_bot_run(call->site->generated));
    case ROUTE_MODERATE:
        return answer_moderator(call);
    case ROUTE_ASSET:
        return answer_asset(call);
    case ROUTE_SOCKET:
        return refuse(call, MHD_HTTP_UPGRADE_REQUIRED, "upgrade_required",
                      "this is the game's WebSocket; a proxy must pass on the Upgrade header");
    case ROUTE_HEALTH:
        return health_check(call->site->sources, request->now_ms);
    default:
        return answer_run(call);
    }
}

/* A proxy may strip the site's prefix or leave it. Returns false for the bare prefix, from which
 * relative links would lead out of the site. */
static bool route(SiteCall *call) {
    const char *prefix = call->site->prefix;
    const char *path = call->url.path;
    call->depth = MAX(call->url.slashes, 1) - 1;
    if (!path) {
        call->match.is_api = strstr(call->request->target, "/api/") != NULL;
        return true;
    }
    call->match = routes_match(path, &call->url);
    if (call->match.route || !*prefix || !g_str_has_prefix(path, prefix) ||
        !strchr("/", path[strlen(prefix)])) {
        return true;
    }
    for (const char *at = prefix; *at; at++) {
        call->depth -= *at == '/' && call->depth > 0;
    }
    call->match = routes_match(path + strlen(prefix), &call->url);
    return !g_str_equal(path, prefix);
}

static HttpResponse redirect_home(const Site *site) {
    HttpResponse response =
        http_response(MHD_HTTP_PERMANENT_REDIRECT, TYPE_TEXT, g_string_new(NULL));
    AUTO_FREE char *path = g_uri_escape_string(site->prefix, "/", false);
    response.location = g_strconcat(path, "/", NULL);
    return response;
}

/* Whatever a page has made of a failed query, such as "no such player", is not to be believed. The
 * game and the list of climbers lose only a shortcut or a title by one. */
static void check_reads(const SiteCall *call, HttpResponse *response) {
    const WebRoute *route = call->match.route;
    AUTO(Error) error = NULL;
    if (route && call->page.reader && !store_reader_check(call->page.reader, &error) &&
        response->status != MHD_HTTP_SERVICE_UNAVAILABLE && route->kind != ROUTE_GAME &&
        route->make != page_live) {
        http_response_clear(response);
        *response = fail(call, error);
    }
}

HttpResponse site_answer(const Site *site, StoreReader *reader, const HttpRequest *request) {
    AUTO(Error) error = NULL;
    SiteCall call = {.site = site, .request = request};
    request_url_parse(&call.url, request->target, &error);
    bool is_inside = route(&call);
    AUTO_FREE char *join = join_address(&call);
    call.page = (PageRequest){.sources = site->sources,
                              .reader = reader,
                              .url = &call.url,
                              .subject = call.match.subject,
                              .join = join,
                              .now = g_get_real_time() / G_USEC_PER_SEC,
                              .today = monitor_status(site->sources->monitor).daily};
    HttpResponse response = is_inside ? dispatch(&call, error) : redirect_home(site);
    check_reads(&call, &response);
    const WebRoute *found = call.match.route;
    response.shared = call.match.is_api ||
                      (found && (found->kind == ROUTE_GHOST || found->kind == ROUTE_CONTENT));
    g_free(call.match.subject);
    request_url_clear(&call.url);
    return response;
}
