/* HTML templates, filled in from JSON. Every value is escaped, and there is no way to ask
 * otherwise.
 *
 *   {{=name}} ... {{/name}}   defines a block; text outside any block is left out
 *   {{>name}}                 puts a block here
 *   {{a.b}}  {{a.b|filter}}   a value, from the innermost scope that has `a`; `.` is the scope
 *   {{#a}} ... {{/a}}         for each item of an array, or once if `a` is not empty, 0 or false
 *   {{^a}} ... {{/a}}         if that would give nothing
 *   {{#a=word}} ... {{/a}}    if `a` is that text or number; ^ for if it is not
 *
 * Spaces at the start of a line are dropped. A parsed template is immutable, so threads may share
 * it. */
#pragma once

#include "base/error.h"
#include "web/templates/json_text.h"

/* Appends plain text for a value, which may be NULL. A table of these ends with a NULL name. */
typedef struct {
    const char *name;
    void (*write)(GString *text, const json_t *value);
} TemplateFilter;

typedef struct Template Template;

/* Borrows `base`, which may be NULL, for the blocks that this one does not define. */
Template *template_parse(const char *text, const Template *base, const TemplateFilter *filters,
                         Error **error);
void template_free(Template *template);
DEFINE_AUTO(Template, template_free)

/* Appends a block. `outer` is the scope around `data`, and may be NULL. */
void template_render(const Template *template, const char *block, const json_t *outer,
                     const json_t *data, GString *html);
