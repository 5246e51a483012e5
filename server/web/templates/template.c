#include "web/templates/template.h"

#include "base/macros.h"

#include <limits.h>
#include <string.h>

enum {
    MAX_DEPTH = 32,
    MEMBER_BITS = 8
};

typedef enum {
    NODE_TEXT,
    NODE_VALUE,
    NODE_SECTION,
    NODE_UNLESS,
    NODE_INCLUDE,
    NODE_BLOCK,
    NODE_END
} TemplateNodeKind;

typedef struct {
    TemplateNodeKind kind;
    char *text; /* or the name */
    size_t size;
    /* The name's parts, then NULL. They are interned GRefStrings, so addresses compare them. */
    char **path;
    char *word; /* what follows '=' or '|', or NULL */
    const TemplateFilter *filter;
    GPtrArray *children;
} TemplateNode;

struct Template {
    TemplateNode *root;
    GHashTable *blocks; /* the root's, and those of the base that it lacks, by name */
};

typedef struct {
    const char *at;
    const TemplateFilter *filters;
} TemplateParser;

typedef struct TemplateScope {
    const json_t *value;
    const struct TemplateScope *outer;
} TemplateScope;

typedef struct {
    const json_t *object;
    const char *name;
    const json_t *value; /* or NULL */
} TemplateMember;

typedef struct {
    GHashTable *blocks;
    GString *html, *plain;
    /* Those looked up lately. Each row of a table asks for the same few, of the same scopes. */
    TemplateMember members[1 << MEMBER_BITS];
} TemplateOutput;

static void free_node(void *data) {
    TemplateNode *node = data;
    g_free(node->text);
    for (char **part = node->path; part && *part; part++) {
        g_ref_string_release(*part);
    }
    g_free(node->path);
    g_free(node->word);
    g_ptr_array_unref(node->children);
    g_free(node);
}

static TemplateNode *new_node(TemplateNodeKind kind, char *text) {
    TemplateNode *node = g_new(TemplateNode, 1);
    *node = (TemplateNode){.kind = kind,
                           .text = text,
                           .size = strlen(text),
                           .children = g_ptr_array_new_with_free_func(free_node)};
    return node;
}

static TemplateNode *take_text(TemplateParser *parser) {
    GString *text = g_string_new(NULL);
    while (*parser->at && !g_str_has_prefix(parser->at, "{{")) {
        char c = *parser->at++;
        g_string_append_c(text, c);
        parser->at += c == '\n' ? strspn(parser->at, " \n") : 0;
    }
    return new_node(NODE_TEXT, g_string_free(text, false));
}

static char **split_path(const char *name) {
    g_auto(GStrv) parts = g_strsplit(g_str_equal(name, ".") ? "" : name, ".", -1);
    char **path = g_new0(char *, g_strv_length(parts) + 1);
    for (size_t i = 0; parts[i]; i++) {
        path[i] = g_ref_string_new_intern(parts[i]);
    }
    return path;
}

static TemplateNode *take_tag(TemplateParser *parser, Error **error) {
    static const char signs[] = "#^>=/"; /* in the order of TemplateNodeKind */
    const char *tag = parser->at + 2;
    const char *end = strstr(tag, "}}");
    if (!end) {
        return error_null(error, ERROR_MALFORMED, "a {{ is not closed");
    }
    parser->at = end + 2;
    const char *sign = strchr(signs, *tag);
    tag += sign != NULL;
    const char *mark = tag + MIN((ptrdiff_t)strcspn(tag, "=|"), end - tag);
    TemplateNode *node =
        new_node(sign ? NODE_SECTION + (TemplateNodeKind)(sign - signs) : NODE_VALUE,
                 g_strndup(tag, (size_t)(mark - tag)));
    node->path = split_path(node->text);
    node->word = mark < end ? g_strndup(mark + 1, (size_t)(end - mark - 1)) : NULL;
    return node;
}

static bool find_filter(const TemplateParser *parser, TemplateNode *node, Error **error) {
    for (node->filter = parser->filters; node->filter->name; node->filter++) {
        if (g_str_equal(node->filter->name, node->word)) {
            return true;
        }
    }
    return error_set(error, ERROR_MALFORMED, "there is no filter named %s", node->word);
}

static bool parse_children(TemplateParser *parser, TemplateNode *parent, int depth, Error **error) {
    if (depth > MAX_DEPTH) {
        return error_set(error, ERROR_TOO_LARGE, "sections nest more than %d deep", MAX_DEPTH);
    }
    while (*parser->at) {
        TemplateNode *node =
            g_str_has_prefix(parser->at, "{{") ? take_tag(parser, error) : take_text(parser);
        if (!node) {
            return false;
        }
        if (node->kind == NODE_END) {
            bool closes = (depth > 0 && g_str_equal(node->text, parent->text)) ||
                          error_set(error, ERROR_MALFORMED, "{{/%s}} closes nothing", node->text);
            free_node(node);
            return closes;
        }
        g_ptr_array_add(parent->children, node);
        bool opens =
            node->kind == NODE_SECTION || node->kind == NODE_UNLESS || node->kind == NODE_BLOCK;
        if ((opens && !parse_children(parser, node, depth + 1, error)) ||
            (node->kind == NODE_VALUE && node->word && !find_filter(parser, node, error))) {
            return false;
        }
    }
    return depth == 0 || error_set(error, ERROR_MALFORMED, "%s is not closed", parent->text);
}

static void add_block(void *name, void *block, void *blocks) {
    g_hash_table_insert(blocks, name, block);
}

Template *template_parse(const char *text, const Template *base, const TemplateFilter *filters,
                         Error **error) {
    AUTO(Template) template = g_new(Template, 1);
    *template =
        (Template){new_node(NODE_BLOCK, g_strdup("")), g_hash_table_new(g_str_hash, g_str_equal)};
    TemplateParser parser = {text, filters};
    if (!parse_children(&parser, template->root, 0, error)) {
        return NULL;
    }
    if (base) {
        g_hash_table_foreach(base->blocks, add_block, template->blocks);
    }
    for (guint i = 0; i < template->root->children->len; i++) {
        TemplateNode *node = template->root->children->pdata[i];
        if (node->kind == NODE_BLOCK) {
            add_block(node->text, node, template->blocks);
        }
    }
    return TAKE(template);
}

void template_free(Template *template) {
    g_hash_table_unref(template->blocks);
    free_node(template->root);
    g_free(template);
}

static const json_t *member_of(TemplateOutput *output, const json_t *object, const char *name) {
    uint64_t hash = ((uint64_t)(uintptr_t)object + (uintptr_t)name) * 0x9e3779b97f4a7c15U;
    TemplateMember *member = &output->members[hash >> (64 - MEMBER_BITS)];
    if (member->object != object || member->name != name) {
        *member = (TemplateMember){object, name, json_object_get(object, name)};
    }
    return member->value;
}

static const json_t *look_up(TemplateOutput *output, const TemplateScope *scope, char **path) {
    if (!*path) {
        return scope->value;
    }
    const json_t *value = NULL;
    for (; scope && !value; scope = scope->outer) {
        value = member_of(output, scope->value, *path);
    }
    while (*++path) {
        value = member_of(output, value, *path);
    }
    return value;
}

static bool section_is_true(const TemplateNode *node, const json_t *value) {
    if (node->word) {
        return json_is_integer(value)
                   ? json_integer_value(value) == g_ascii_strtoll(node->word, NULL, 10)
                   : g_strcmp0(json_string_value(value), node->word) == 0;
    }
    return json_is_object(value) || json_is_true(value) || json_array_size(value) > 0 ||
           json_string_length(value) > 0 || json_integer_value(value) != 0;
}

static void append_escaped(GString *html, const char *text) {
    static const bool ends_plain[UCHAR_MAX + 1] = {
        ['\0'] = true, ['&'] = true, ['<'] = true, ['>'] = true, ['"'] = true, ['\''] = true};
    for (;; text++) {
        const char *plain = text;
        while (!ends_plain[(guchar)*text]) {
            text++;
        }
        string_append(html, plain, (size_t)(text - plain));
        if (*text == '\0') {
            return;
        }
        g_string_append_printf(html, "&#%d;", *text);
    }
}

static void write_value(const TemplateOutput *output, const TemplateNode *node,
                        const json_t *value) {
    if (node->filter) {
        node->filter->write(g_string_truncate(output->plain, 0), value);
        append_escaped(output->html, output->plain->str);
    } else if (json_is_integer(value)) {
        json_append_integer(output->html, json_integer_value(value));
    } else if (json_is_string(value)) {
        append_escaped(output->html, json_string_value(value));
    }
}

static void write_children(TemplateOutput *output, const TemplateNode *parent,
                           const TemplateScope *scope, int depth);

static void write_section(TemplateOutput *output, const TemplateNode *node,
                          const TemplateScope *scope, int depth) {
    const json_t *value = look_up(output, scope, node->path);
    if (section_is_true(node, value) != (node->kind == NODE_SECTION)) {
        return;
    }
    if (node->kind == NODE_UNLESS) {
        write_children(output, node, scope, depth);
    } else if (!json_is_array(value)) {
        write_children(output, node, &(TemplateScope){value, scope}, depth);
    } else {
        for (size_t i = 0; i < json_array_size(value); i++) {
            write_children(output, node, &(TemplateScope){json_array_get(value, i), scope}, depth);
        }
    }
}

static void write_children(TemplateOutput *output, const TemplateNode *parent,
                           const TemplateScope *scope, int depth) {
    g_assert(depth <= 2 * MAX_DEPTH); /* or a block includes itself */
    for (guint i = 0; parent && i < parent->children->len; i++) {
        const TemplateNode *node = parent->children->pdata[i];
        if (node->kind == NODE_TEXT) {
            string_append(output->html, node->text, node->size);
        } else if (node->kind == NODE_VALUE) {
            write_value(output, node, look_up(output, scope, node->path));
        } else if (node->kind == NODE_SECTION || node->kind == NODE_UNLESS) {
            write_section(output, node, scope, depth + 1);
        } else if (node->kind == NODE_INCLUDE) {
            write_children(output, g_hash_table_lookup(output->blocks, node->text), scope,
                           depth + 1);
        }
    }
}

void template_render(const Template *template, const char *block, const json_t *outer,
                     const json_t *data, GString *html) {
    g_autoptr(GString) plain = g_string_new(NULL);
    TemplateOutput output = {template->blocks, html, .plain = plain};
    write_children(&output, g_hash_table_lookup(template->blocks, block),
                   &(TemplateScope){data, &(TemplateScope){outer, NULL}}, 0);
}
