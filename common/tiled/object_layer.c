/* Object layers: rectangles, tile objects and the start. */
#include "tiled/import.h"

#include "sim/names.h"
#include "tiled/tiled_file.h"
#include "tiled/tilesets.h"

#include <math.h>
#include <string.h>

/* An object is a kind of box, or the start. */
enum {
    KIND_START = BOX_KIND_COUNT,
    KIND_COUNT
};

typedef struct {
    const char *name, *class;
    MapOffset offset;
    const char *kinds[KIND_COUNT];
} ObjectLayer;

typedef struct {
    const json_t *json;
    const char *label, *name;
    const char *shape; /* NULL for a rectangle */
    bool is_tile;
    Tile tile;
} MapObject;

static MapObject identify(Import *import, const ObjectLayer *layer, const json_t *json) {
    const char *name = import_text(import, "an object", json, "name");
    AUTO_FREE char *quoted = *name ? text_format(" \"%.80s\"", name) : text_copy("");
    const char *label =
        import_label(import, "object %.0f%s in layer \"%.80s\"",
                     import_number(import, "an object", json, "id"), quoted, layer->name);
    uint32_t id = import_id(import, label, json, "gid");
    return (MapObject){.json = json,
                       .label = label,
                       .name = name,
                       .shape = tiled_shape_name(json),
                       .is_tile = id != 0,
                       .tile = id ? tilesets_find(import, id) : (Tile){.class = ""}};
}

/* Its class, size or anchor may be in another file, so it cannot even be left out safely. */
static void require_complete(Import *import, const MapObject *object) {
    if (json_object_get(object->json, "template")) {
        import_fail(import, ERROR_MALFORMED,
                    "%s is an instance of a template; right-click it and choose Detach",
                    object->label);
    } else if (object->tile.tileset && object->tile.tileset->unread) {
        import_fail(import, ERROR_MALFORMED,
                    "%s is a tile of %s, which cannot be read; keep that file with the map, or "
                    "choose Embed Tileset in the Tilesets view",
                    object->label, object->tile.tileset->label);
    }
}

static void leave_out(Import *import, const ObjectLayer *layer, const MapObject *object) {
    const char *const hints[] = {object->name, layer->class, layer->name};
    for (size_t i = 0; i < COUNT_OF(hints) && g_strcmp0(object->shape, "text") != 0; i++) {
        int meant = spelling_find((Terms)TERMS(layer->kinds), hints[i]);
        if (meant != SPELLING_NONE) {
            import_fail(import, ERROR_MALFORMED,
                        "%s has no class, and its name or layer does not give it one; set its "
                        "Class (Type before Tiled 1.9) to \"%s\"",
                        object->label, layer->kinds[meant]);
        }
    }
    import_note(import, "%s is left out: it has no class", object->label);
}

static void refuse_class(Import *import, const ObjectLayer *layer, const MapObject *object,
                         const char *class) {
    int meant = spelling_find_typo((Terms)TERMS(layer->kinds), class);
    AUTO_FREE char *kinds = terms_list((Terms)TERMS(layer->kinds));
    if (meant != SPELLING_NONE) {
        import_fail(import, ERROR_MALFORMED,
                    "%s has the unknown class \"%.40s\"; did you mean \"%s\"?", object->label,
                    class, layer->kinds[meant]);
    } else {
        import_fail(
            import, ERROR_MALFORMED,
            "%s has the unknown class \"%.40s\"; use %s, or clear the class to leave it out",
            object->label, class, kinds);
    }
}

static void require_upright_box(Import *import, const MapObject *object, int kind) {
    if (kind == KIND_START && g_strcmp0(object->shape, "point") == 0) {
        return;
    }
    if (object->shape) {
        import_fail(import, ERROR_MALFORMED,
                    "%s has the shape \"%s\", but the game knows only boxes; draw it with Insert "
                    "Rectangle",
                    object->label, object->shape);
    }
    if (fmod(import_number(import, object->label, object->json, "rotation"), 360) != 0) {
        import_fail(import, ERROR_MALFORMED,
                    "%s is rotated, but the game knows only upright boxes; set its Rotation to 0",
                    object->label);
    }
    if (object->tile.tileset && object->tile.tileset->shifts_tiles) {
        import_fail(import, ERROR_MALFORMED,
                    "%s is a tile of %s, which is drawn out of place; set the tileset's Drawing "
                    "Offset to 0",
                    object->label, object->tile.tileset->label);
    }
    if (kind != KIND_START) {
        tilesets_require_whole(import, object->label, object->tile);
    }
}

static void set_start(Import *import, const char *label, double x, double y) {
    if (import->start_label) {
        import_fail(import, ERROR_MALFORMED, "%s is a second start, after %s; delete one", label,
                    import->start_label);
    }
    import->start_label = label;
    import->start_x = import_pixel(import, label, x);
    import->start_y = import_pixel(import, label, y);
}

static void place(Import *import, const ObjectLayer *layer, const MapObject *object, int kind) {
    const char *label = object->label;
    MapOffset anchor = object->tile.tileset ? object->tile.tileset->anchor
                                            : (MapOffset){0, object->is_tile ? 1 : 0};
    double width = object->shape ? 0 : import_number(import, label, object->json, "width");
    double height = object->shape ? 0 : import_number(import, label, object->json, "height");
    double x = layer->offset.x + import_number(import, label, object->json, "x") - anchor.x * width;
    double y =
        layer->offset.y + import_number(import, label, object->json, "y") - anchor.y * height;
    if (kind == KIND_START) {
        set_start(import, label, x + width / 2, y + height);
        return;
    }
    MapEdges edges = {import_pixel(import, label, x), import_pixel(import, label, y),
                      import_pixel(import, label, x + width),
                      import_pixel(import, label, y + height)};
    if (edges.right <= edges.left || edges.bottom <= edges.top) {
        import_fail(import, ERROR_MALFORMED,
                    "%s has no size; make its Width and Height at least 1, or delete it", label);
    }
    MapBox box = {(BoxKind)kind, edges, label};
    g_array_append_val(import->boxes, box);
}

static void read_object(Import *import, const ObjectLayer *layer, const json_t *json) {
    MapObject object = identify(import, layer, json);
    require_complete(import, &object);
    const char *own_class = import_class(import, object.label, json);
    const char *class = *own_class ? own_class : object.tile.class;
    int kind = spelling_find((Terms)TERMS(layer->kinds), class);
    if (!*class) {
        leave_out(import, layer, &object);
    } else if (kind == SPELLING_NONE) {
        refuse_class(import, layer, &object, class);
    } else {
        require_upright_box(import, &object, kind);
        place(import, layer, &object, kind);
    }
}

void import_object_layer(Import *import, const json_t *layer, const char *name, MapOffset offset) {
    const char *label = import_label(import, "object layer \"%.80s\"", name);
    ObjectLayer objects = {.name = name,
                           .class = import_text(import, label, layer, "class"),
                           .offset = offset,
                           .kinds[KIND_START] = "start"};
    memcpy(objects.kinds, sim_box_names, sizeof sim_box_names);
    const json_t *list = import_array(import, label, layer, "objects");
    for (size_t i = 0; i < json_array_size(list) && import_ok(import); i++) {
        read_object(import, &objects, json_array_get(list, i));
    }
}
