#include "tiled/layer.h"

#include "sim/names.h"
#include "tiled/properties.h"
#include "tiled/spelling.h"

#include <math.h>

static const char *const hazard_words[] = {"spike", "lava"};

/* What is not ours, even in a layer that is named for a kind. Any other class there, such as
 * "grass" or "slope", only says what the ground looks like. */
static const char *const foreign_words[] = {
    "ladder", "rope",    "vine",  "water", "enemy",      "enemies",    "monster",    "npc",
    "player", "scenery", "decor", "deco",  "decoration", "background", "foreground", "bg",
};

/* One letter away from a kind, but words in their own right. */
static const char *const other_words[] = {
    "star",  "goat",  "coal",  "corn", "wing", "win",    "windy",   "wine",
    "doom",  "orc",   "keg",   "dice", "mice", "rice",   "ace",     "icy",
    "spine", "spire", "spice", "pike", "java", "string", "rooster", "sprint",
    "sprig", "larva", "join",  "ore",  "wand", "wild",   "stat",    "coil",
};

static const char *kind_name(int kind) {
    return kind == KIND_START ? "start" : sim_box_names[kind];
}

static int find_kind(int (*find)(Terms, const char *), const char *word) {
    const char *start = kind_name(KIND_START);
    int box = find((Terms)TERMS(sim_box_names), word);
    return box != SPELLING_NONE                                      ? box
           : find((Terms){&start, 1}, word) != SPELLING_NONE         ? KIND_START
           : find((Terms)TERMS(hazard_words), word) != SPELLING_NONE ? BOX_HAZARD
                                                                     : KIND_NONE;
}

static int kind_named(const char *word) {
    return find_kind(spelling_find_noun, word);
}

/* For a word that names no kind. */
static int kind_misspelt(const char *word) {
    return spelling_find_noun((Terms)TERMS(other_words), word) == SPELLING_NONE
               ? find_kind(spelling_find_typo, word)
               : KIND_NONE;
}

static bool is_foreign(const char *name) {
    return spelling_mentions((Terms)TERMS(foreign_words), name);
}

/* Moves on to a property such as `solid` or `isSpike` that is true. Returns its word, or NULL. */
static const char *next_flag(Import *import, PropertyCursor *at) {
    while (properties_next(at) && import_spend(import, "a list of properties", 4)) {
        if (property_is(at->value, true)) {
            return at->name + (g_ascii_strncasecmp(at->name, "is", 2) == 0 ? 2 : 0);
        }
    }
    return NULL;
}

/* Any other kind says more than `solid` does. */
static int kind_flagged(Import *import, const json_t *owner) {
    int found = KIND_NONE;
    PropertyCursor at = properties_of(owner);
    for (const char *flag; (flag = next_flag(import, &at));) {
        int kind = kind_named(flag);
        found = found == KIND_NONE || (found == BOX_SOLID && kind != KIND_NONE) ? kind : found;
    }
    return found;
}

static int kind_of_layer(Import *import, const Layer *layer) {
    const char *class = import_text(import, layer->label, layer->json, "class");
    int kind = kind_named(class) != KIND_NONE ? kind_named(class) : kind_named(layer->name);
    int meant = MIN(kind_misspelt(class), kind_misspelt(layer->name));
    if (kind == KIND_NONE && meant != KIND_NONE) {
        import_fail(import, ERROR_MALFORMED,
                    "%s looks like a misspelt \"%s\"; correct its name or class, or call it "
                    "something else if it is scenery",
                    layer->label, kind_name(meant));
    }
    return kind;
}

static bool has_parallax(Import *import, const Layer *layer, const char *key) {
    return json_object_get(layer->json, key) &&
           import_number(import, layer->label, layer->json, key) != 1;
}

Layer layer_describe(Import *import, const json_t *json, const Layer *group) {
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    static const char *const nouns[] = {"tile layer", "layer", "image layer", "group"};
    const char *name = import_text(import, "a layer", json, "name");
    const char *type = import_text(import, "a layer", json, "type");
    int known = spelling_find((Terms)TERMS(types), type);
    if (known == SPELLING_NONE) {
        import_fail(import, ERROR_MALFORMED,
                    "layer \"%.80s\" has the unknown type \"%.40s\"; use tile, object and group "
                    "layers",
                    name, type);
    }
    Layer layer = {.json = json,
                   .type = known == SPELLING_NONE ? LAYER_IMAGE : (LayerType)known,
                   .name = name};
    layer.label = import_label(import, "%s \"%.80s\"", nouns[layer.type], name);
    layer.offset =
        (MapPoint){group->offset.x + import_number(import, layer.label, json, "offsetx"),
                   group->offset.y + import_number(import, layer.label, json, "offsety")};
    layer.kind = layer.type <= LAYER_OBJECTS ? kind_of_layer(import, &layer) : KIND_NONE;
    layer.is_scenery = group->is_scenery || is_foreign(name) ||
                       has_parallax(import, &layer, "parallaxx") ||
                       has_parallax(import, &layer, "parallaxy");
    return layer;
}

/* What an object says overrides its template, that its tile, and that the layer. */
static const json_t *find_property(Import *import, const Layer *layer, LayerItem item,
                                   const char *name) {
    const json_t *const owners[] = {item.object, item.template, item.tile,
                                    layer ? layer->json : NULL};
    const json_t *value = NULL;
    for (size_t i = 0; i < COUNT_OF(owners) && !value; i++) {
        value = property_find(import, owners[i], name);
    }
    return value;
}

static const char *class_of(Import *import, LayerItem item) {
    const json_t *shapes = tile_shapes(import, item.label, item.tile);
    const json_t *const owners[] = {item.object, item.template, item.tile,
                                    json_array_size(shapes) == 1 ? json_array_get(shapes, 0)
                                                                 : NULL};
    const char *class = "";
    for (size_t i = 0; i < COUNT_OF(owners) && !*class; i++) {
        class = import_class(import, item.label, owners[i]);
    }
    return class;
}

static const char *name_of(Import *import, LayerItem item) {
    const json_t *named = json_object_get(item.object, "name") ? item.object : item.template;
    return import_text(import, item.label, named, "name");
}

static int own_kind(Import *import, LayerItem item, const char *class) {
    int kind = kind_named(class);
    kind = kind != KIND_NONE ? kind : kind_named(name_of(import, item));
    const json_t *const owners[] = {item.object, item.template, item.tile};
    for (size_t i = 0; i < COUNT_OF(owners) && kind == KIND_NONE; i++) {
        kind = kind_flagged(import, owners[i]);
    }
    /* An enemy is no ground for being `solid` or `moving`. */
    return (kind == BOX_SOLID || kind == BOX_MOVING) && is_foreign(class) ? KIND_NONE : kind;
}

/* The class, name or flag by which it is not ours, or NULL. A name or a flag must be the very word:
 * "wall by the ladder" is a wall. */
static const char *foreign_mark(Import *import, LayerItem item, const char *class) {
    const Terms words = TERMS(foreign_words);
    if (is_foreign(class)) {
        return class;
    }
    if (spelling_find_noun(words, name_of(import, item)) != SPELLING_NONE) {
        return name_of(import, item);
    }
    const json_t *const owners[] = {item.object, item.template, item.tile};
    for (size_t i = 0; i < COUNT_OF(owners); i++) {
        PropertyCursor at = properties_of(owners[i]);
        for (const char *flag; (flag = next_flag(import, &at));) {
            if (spelling_find_noun(words, flag) != SPELLING_NONE) {
                return flag;
            }
        }
    }
    return NULL;
}

/* Where a layer is named "solid", the author has said where the ground is, and the same tiles in
 * other layers are scenery. */
static bool collides_by_itself(Import *import, LayerItem item) {
    return !import->has_solid_layer &&
           (json_array_size(tile_shapes(import, item.label, item.tile)) > 0 ||
            property_is(find_property(import, NULL, item, "collides"), true));
}

static int kind_of_item(Import *import, const Layer *layer, LayerItem item) {
    const char *class = class_of(import, item);
    int kind = own_kind(import, item, class);
    bool is_unknown = *class && kind_named(class) == KIND_NONE;
    if (is_unknown && kind_misspelt(class) != KIND_NONE) {
        import_fail(import, ERROR_MALFORMED,
                    "%s has the unknown class \"%.40s\"; did you mean \"%s\"?", item.label, class,
                    kind_name(kind_misspelt(class)));
        return kind_misspelt(class); /* so that it is not also missed */
    }
    if (kind != KIND_NONE) {
        return kind;
    }
    const char *foreign = foreign_mark(import, item, class);
    if (foreign) {
        import_note(import, NOTE_FOREIGN_CLASS, "\"%.40s\"", foreign);
        return KIND_NONE;
    }
    bool is_ground = !layer->is_scenery && collides_by_itself(import, item);
    kind = layer->kind == KIND_NONE && is_ground ? BOX_SOLID : layer->kind;
    if (is_unknown && kind == KIND_NONE) {
        import_note(import, NOTE_FOREIGN_CLASS, "\"%.40s\"", class);
    } else if (is_unknown && layer->kind != KIND_NONE) {
        import_note(import, NOTE_CLASS_OF_LAYER, "\"%.40s\" in %s", class, layer->label);
    } else if (kind == KIND_NONE) {
        import_note(import, NOTE_SCENERY, "%s", layer->label);
    }
    return kind;
}

static int32_t read_travel(Import *import, const char *label, const json_t *value) {
    const int32_t usual_px = 128;
    double travel_px = value ? round(property_number(value) * import->scale) : usual_px;
    if (travel_px >= 1 && travel_px <= BOX_MAX_TRAVEL_PX) {
        return (int32_t)travel_px;
    }
    import_fail(import, ERROR_MALFORMED,
                "the property \"travel\" of %s must be a number that comes to 1 to %d px", label,
                BOX_MAX_TRAVEL_PX);
    return 1;
}

MapRole layer_role_of(Import *import, const Layer *layer, LayerItem item) {
    MapRole role = {.kind = kind_of_item(import, layer, item)};
    if (role.kind >= BOX_KIND_COUNT) {
        return role;
    }
    BoxKind kind = (BoxKind)role.kind;
    if (box_is_floor(kind) && property_is(find_property(import, NULL, item, "collides"), false)) {
        import_note(import, NOTE_NOT_COLLIDING, "in %s", layer->label);
        return (MapRole){.kind = KIND_NONE};
    }
    const json_t *heading =
        box_has_heading(kind) ? find_property(import, layer, item, "heading") : NULL;
    if (heading) {
        Terms headings = {sim_heading_names, kind == BOX_WIND ? HEADING_COUNT : HEADING_UP};
        role.heading = (Heading)property_choice(import, item.label, "heading", heading, headings);
    }
    if (kind == BOX_MOVING) {
        role.travel_px =
            read_travel(import, item.label, find_property(import, layer, item, "travel"));
    }
    return role;
}

bool tilesets_give_kinds(Import *import) {
    g_autoptr(GList) listings = g_hash_table_get_values(import->listings);
    for (const GList *listing = listings; listing; listing = listing->next) {
        g_autoptr(GList) tiles = g_hash_table_get_values(listing->data);
        for (const GList *tile = tiles; tile; tile = tile->next) {
            LayerItem item = {"a tile", .tile = tile->data};
            if (own_kind(import, item, class_of(import, item)) != KIND_NONE ||
                collides_by_itself(import, item)) {
                return true;
            }
        }
    }
    return false;
}
