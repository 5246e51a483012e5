/* The custom properties of a map, a layer, a tile or an object. Before Tiled 1.2 they were a JSON
 * object, not an array, and their values may be text whatever they stand for, as they are in XML.
 * Private to this folder. */
#pragma once

#include "base/terms.h"
#include "tiled/import.h"

typedef struct {
    const char *name;
    const json_t *value;
    json_t *all;
    size_t index;
    void *member;
} PropertyCursor;

/* `for (PropertyCursor at = properties_of(owner); properties_next(&at);)`. `owner` may be NULL. */
PropertyCursor properties_of(const json_t *owner);
bool properties_next(PropertyCursor *cursor);
/* The value of the one with that name, in any case, or NULL. */
const json_t *property_find(Import *import, const json_t *owner, const char *name);

/* Each of these takes a value, which may be NULL. */
bool property_is(const json_t *value, bool truth);
/* NAN if it is none. */
double property_number(const json_t *value);
/* It lives as long as the import and the value do. */
const char *property_text(Import *import, const json_t *value);
/* An index into `choices`; or 0, and a problem that names the property and its owner. */
int property_choice(Import *import, const char *label, const char *name, const json_t *value,
                    Terms choices);
