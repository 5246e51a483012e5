#include "tiled/properties.h"

#include "tiled/spelling.h"

#include <math.h>
#include <string.h>

enum {
    MAX_NUMBER_SIZE = 64
};

PropertyCursor properties_of(const json_t *owner) {
    json_t *all = json_object_get(owner, "properties");
    return (PropertyCursor){.all = all, .member = json_object_iter(all)};
}

bool properties_next(PropertyCursor *cursor) {
    if (cursor->member) {
        cursor->name = json_object_iter_key(cursor->member);
        cursor->value = json_object_iter_value(cursor->member);
        cursor->member = json_object_iter_next(cursor->all, cursor->member);
        return true;
    }
    const json_t *property = json_array_get(cursor->all, cursor->index++);
    const char *name = json_string_value(json_object_get(property, "name"));
    cursor->name = name ? name : "";
    cursor->value = json_object_get(property, "value");
    return property != NULL;
}

const json_t *property_find(Import *import, const json_t *owner, const char *name) {
    for (PropertyCursor at = properties_of(owner);
         properties_next(&at) && import_spend(import, "a list of properties", 1);) {
        if (spelling_find((Terms){&name, 1}, at.name) == 0) {
            return at.value;
        }
    }
    return NULL;
}

bool property_is(const json_t *value, bool truth) {
    static const char *const words[] = {"false", "true", "no", "yes", "0", "1"};
    if (json_is_string(value)) {
        return spelling_find((Terms)TERMS(words), json_string_value(value)) % 2 == truth;
    }
    return json_is_boolean(value) ? json_is_true(value) == truth : property_number(value) == truth;
}

double property_number(const json_t *value) {
    const char *text = json_string_value(value);
    if (!text || json_string_length(value) > MAX_NUMBER_SIZE) {
        return json_is_number(value) ? json_number_value(value) : NAN;
    }
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    return end != text && !end[strspn(end, " ")] ? number : NAN;
}

const char *property_text(Import *import, const json_t *value) {
    return json_is_string(value)   ? json_string_value(value)
           : json_is_number(value) ? import_label(import, "%.15g", json_number_value(value))
                                   : "";
}

int property_choice(Import *import, const char *label, const char *name, const json_t *value,
                    Terms choices) {
    const char *text = property_text(import, value);
    int choice = spelling_find(choices, text);
    if (choice == SPELLING_NONE) {
        AUTO_FREE char *list = terms_list(choices);
        import_fail(import, ERROR_MALFORMED,
                    "the property \"%s\" of %s is \"%.40s\"; make it a string that says %s", name,
                    label, text, list);
    }
    return MAX(choice, 0);
}
