#include "tiled/xml_file.h"

#include "base/macros.h"

#include <expat.h>
#include <string.h>

enum {
    MAX_DEPTH = LEVEL_MAP_MAX_GROUP_DEPTH + 16
};

/* Where an element goes in its parent. Those that are not listed are skipped, with all in them. */
typedef struct {
    const char *element;
    const char *parents; /* each between blanks */
    const char *list;    /* the array that it joins; if NULL, it is a member under its own name */
    const char *type;    /* of a layer */
} Placing;

static const Placing placings[] = {
    {"layer", " map group ", "layers", "tilelayer"},
    {"objectgroup", " map group ", "layers", "objectgroup"},
    {"imagelayer", " map group ", "layers", "imagelayer"},
    {"group", " map group ", "layers", "group"},
    {"tileset", " map ", "tilesets", NULL},
    {"tile", " tileset ", "tiles", NULL},
    {"object", " objectgroup ", "objects", NULL},
    {"property", " properties ", "properties", NULL},
    {"chunk", " data ", "chunks", NULL},
    {"tileset", " template ", NULL, NULL},
    {"object", " template ", NULL, NULL},
    {"tileoffset", " tileset ", NULL, NULL},
    {"objectgroup", " tile ", NULL, NULL},
    {"point", " object ", NULL, NULL},
    {"ellipse", " object ", NULL, NULL},
    {"text", " object ", NULL, NULL},
};

/* In XML every value is text, so only the name can tell: a class may look like a number. */
static const char numbers[] = " id gid firstgid x y width height tilewidth tileheight rotation "
                              "offsetx offsety parallaxx parallaxy ";

typedef struct {
    char name[16];
    json_t *json; /* borrowed from the root. <properties> and <data> share their parent's */
} OpenElement;

typedef struct {
    XML_Parser parser;
    TiledBudget *budget;
    Error *error;
    json_t *root;
    OpenElement open[MAX_DEPTH];
    int depth;
    GString *text; /* in the open <data>, <chunk> or <property> */
} XmlReader;

static bool is_among(const char *word, const char *words) {
    size_t length = strlen(word);
    for (const char *at = words; (at = strstr(at + 1, word));) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

static void stop(XmlReader *reader, ErrorCode code, const char *problem) {
    error_put(&reader->error, code, "the map %s, at line %lu", problem,
              (unsigned long)XML_GetCurrentLineNumber(reader->parser));
    XML_StopParser(reader->parser, false);
}

static bool take(XmlReader *reader, int containers, int values) {
    if (!tiled_budget_take(reader->budget, containers, values, &reader->error)) {
        XML_StopParser(reader->parser, false);
    }
    return !reader->error;
}

static const char *attribute(const char **attributes, const char *name) {
    while (*attributes && !g_str_equal(*attributes, name)) {
        attributes += 2;
    }
    return *attributes ? attributes[1] : NULL;
}

/* Stays text if it is no number, for the reader to complain of. */
static json_t *number_of(const char *text) {
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    json_t *json = end != text && !end[strspn(end, " ")] ? json_real(number) : NULL;
    return json ? json : json_string(text);
}

static void copy_attributes(XmlReader *reader, json_t *json, const char **attributes) {
    for (; *attributes && take(reader, 0, 1); attributes += 2) {
        json_object_set_new(json, attributes[0],
                            is_among(attributes[0], numbers) ? number_of(attributes[1])
                                                             : json_string(attributes[1]));
    }
}

static json_t *add_child(XmlReader *reader, json_t *parent, const Placing *placing,
                         const char **attributes) {
    json_t *json = json_object();
    copy_attributes(reader, json, attributes);
    if (placing->type) {
        json_object_set_new(json, "type", json_string(placing->type));
    }
    if (placing->list && !json_is_array(json_object_get(parent, placing->list))) {
        json_object_set_new(parent, placing->list, json_array());
    }
    if (placing->list) {
        json_array_append_new(json_object_get(parent, placing->list), json);
    } else {
        json_object_set_new(parent, placing->element, json);
    }
    return json;
}

/* Returns what the element's children belong to, or NULL to skip them. */
static json_t *place(XmlReader *reader, const OpenElement *parent, const char *name,
                     const char **attributes) {
    if (g_str_equal(name, "tile") && is_among(parent->name, " data chunk ")) {
        const char *id = attribute(attributes, "gid"); /* the oldest of the layer formats */
        g_string_append(reader->text, reader->text->len > 0 ? "," : "");
        g_string_append(reader->text, id && *id ? id : "0");
        return NULL;
    }
    if (g_str_equal(name, "properties")) {
        return parent->json;
    }
    if (g_str_equal(name, "data") && g_str_equal(parent->name, "layer")) {
        copy_attributes(reader, parent->json, attributes);
        return parent->json;
    }
    if (is_among(name, " polygon polyline ")) {
        const char *points = attribute(attributes, "points");
        json_object_set_new(parent->json, name, json_string(points ? points : ""));
    } else if (g_str_equal(name, "image") && attribute(attributes, "width") &&
               attribute(attributes, "height")) {
        json_object_set_new(parent->json, "imagewidth", number_of(attribute(attributes, "width")));
        json_object_set_new(parent->json, "imageheight",
                            number_of(attribute(attributes, "height")));
    }
    for (size_t i = 0; i < COUNT_OF(placings); i++) {
        if (g_str_equal(name, placings[i].element) && is_among(parent->name, placings[i].parents) &&
            take(reader, 1, 1)) {
            return add_child(reader, parent->json, &placings[i], attributes);
        }
    }
    return NULL;
}

static bool holds_text(const OpenElement *element) {
    return element->json && is_among(element->name, " data chunk property ");
}

static void on_start(void *context, const char *name, const char **attributes) {
    XmlReader *reader = context;
    if (reader->depth == MAX_DEPTH) {
        stop(reader, ERROR_TOO_LARGE, "nests its elements too deeply");
    }
    if (reader->error) {
        return;
    }
    OpenElement *element = &reader->open[reader->depth++];
    text_store(element->name, sizeof element->name, name);
    if (element == reader->open) {
        element->json = reader->root;
        copy_attributes(reader, reader->root, attributes);
        if (g_str_equal(name, "map")) {
            json_object_set_new(reader->root, "layers", json_array());
        }
    } else {
        element->json = element[-1].json ? place(reader, element - 1, name, attributes) : NULL;
    }
    if (holds_text(element)) {
        g_string_truncate(reader->text, 0);
    }
}

static void on_text(void *context, const char *text, int size) {
    XmlReader *reader = context;
    const OpenElement *element = &reader->open[reader->depth - 1];
    if (reader->error || !holds_text(element)) {
        return;
    }
    for (int i = 0; i < size; i++) {
        if (reader->text->len > 0 || !g_ascii_isspace(text[i])) {
            g_string_append_c(reader->text, g_ascii_isspace(text[i]) ? ' ' : text[i]);
        }
    }
}

static void on_end(void *context, const char *name) {
    XmlReader *reader = context;
    if (reader->error) {
        return;
    }
    const OpenElement *element = &reader->open[--reader->depth];
    if (reader->depth == 0 || !holds_text(element) || reader->text->len == 0) {
        return;
    }
    const json_t *layer = g_str_equal(name, "chunk") ? element[-1].json : element->json;
    bool is_base64 =
        g_strcmp0(json_string_value(json_object_get(layer, "encoding")), "base64") == 0;
    const char *key = g_str_equal(name, "property") ? "value" : is_base64 ? "data" : "csv";
    if (!json_object_get(element->json, key)) {
        json_object_set_new(element->json, key, json_string(reader->text->str));
    }
    g_string_truncate(reader->text, 0);
}

/* Old maps name a DTD, which is harmless while nobody fetches it. */
static void on_doctype(void *reader, G_GNUC_UNUSED const char *name,
                       G_GNUC_UNUSED const char *system_id, G_GNUC_UNUSED const char *public_id,
                       int has_declarations) {
    if (has_declarations) {
        stop(reader, ERROR_MALFORMED, "declares XML entities or types, which Tiled never does");
    }
}

static void on_unknown_entity(void *reader, G_GNUC_UNUSED const char *name,
                              G_GNUC_UNUSED int is_parameter) {
    stop(reader, ERROR_MALFORMED, "uses an XML entity from elsewhere, which Tiled never does");
}

json_t *xml_file_parse(const char *text, size_t size, TiledBudget *budget, Error **error) {
    AUTO(json_t) root = json_object();
    g_autoptr(GString) characters = g_string_new(NULL);
    XML_Parser parser = XML_ParserCreate(NULL);
    XmlReader reader = {parser, budget, .root = root, .text = characters};
    XML_SetUserData(parser, &reader);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetStartDoctypeDeclHandler(parser, on_doctype);
    XML_SetSkippedEntityHandler(parser, on_unknown_entity);
    if (XML_Parse(parser, text, (int)size, true) != XML_STATUS_OK) {
        enum XML_Error fault = XML_GetErrorCode(parser);
        bool cut = fault == XML_ERROR_NO_ELEMENTS || fault == XML_ERROR_UNCLOSED_TOKEN;
        error_put(&reader.error, cut ? ERROR_TRUNCATED : ERROR_MALFORMED,
                  "the map is not valid XML at line %lu, column %lu: %s",
                  (unsigned long)XML_GetCurrentLineNumber(parser),
                  (unsigned long)XML_GetCurrentColumnNumber(parser) + 1,
                  cut ? "it ends too soon" : XML_ErrorString(fault));
    }
    XML_ParserFree(parser);
    json_t *parsed = reader.error ? NULL : TAKE(root);
    error_pass(error, reader.error);
    return parsed;
}
