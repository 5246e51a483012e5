#include "tiled/object_layer.h"

#include "sim/names.h"
#include "tiled/document.h"
#include "tiled/tilesets.h"
#include "tiled/words.h"

#include <math.h>
#include <string.h>

/* An object is a kind of box, or the start. */
enum {
    KIND_START = BOX_KIND_COUNT,
    KIND_COUNT
};

typedef struct {
    const char *name, *class;
    Offset offset;
    const char *kinds[KIND_COUNT];
} ObjectLayer;

typedef struct {
    const json_t *json;
    const char *label, *name;
    const char *shape; /* NULL for a rectangle */
    bool is_tile;
    Tile tile;
} Object;

static Object identify(Draft *draft, const ObjectLayer *layer, const json_t *json) {
    const char *name = draft_text(draft, "an object", json, "name");
    AUTO_FREE char *quoted = *name ? g_strdup_printf(" \"%.80s\"", name) : g_strdup("");
    const char *label =
        draft_label(draft, "object %.0f%s in layer \"%.80s\"",
                    draft_number(draft, "an object", json, "id"), quoted, layer->name);
    uint32_t id = (uint32_t)(int64_t)draft_number(draft, label, json, "gid");
    return (Object){.json = json,
                    .label = label,
                    .name = name,
                    .shape = document_shape_name(json),
                    .is_tile = id != 0,
                    .tile = id ? tilesets_find(draft, id) : (Tile){.class = ""}};
}

/* Its class, size or anchor may be in another file, so it cannot even be left out safely. */
static void require_complete(Draft *draft, const Object *object) {
    if (json_object_get(object->json, "template")) {
        draft_fail(draft, ERROR_MALFORMED,
                   "%s is an instance of a template; right-click it and choose Detach",
                   object->label);
    } else if (object->tile.tileset && object->tile.tileset->unread) {
        draft_fail(draft, ERROR_MALFORMED,
                   "%s is a tile of %s, which cannot be read; keep that file with the map, or "
                   "choose Embed Tileset in the Tilesets view",
                   object->label, object->tile.tileset->label);
    }
}

static void leave_out(Draft *draft, const ObjectLayer *layer, const Object *object) {
    const char *const hints[] = {object->name, layer->class, layer->name};
    for (size_t i = 0; i < COUNT_OF(hints) && g_strcmp0(object->shape, "text") != 0; i++) {
        int meant = words_find((Terms)TERMS(layer->kinds), hints[i]);
        if (meant != WORDS_NONE) {
            draft_fail(draft, ERROR_MALFORMED,
                       "%s has no class, and its name or layer does not give it one; set its "
                       "Class (Type before Tiled 1.9) to \"%s\"",
                       object->label, layer->kinds[meant]);
        }
    }
    draft_note(draft, "%s is left out: it has no class", object->label);
}

static void refuse_class(Draft *draft, const ObjectLayer *layer, const Object *object,
                         const char *class) {
    int meant = words_find_misspelt((Terms)TERMS(layer->kinds), class);
    AUTO_FREE char *kinds = terms_list((Terms)TERMS(layer->kinds));
    if (meant != WORDS_NONE) {
        draft_fail(draft, ERROR_MALFORMED,
                   "%s has the unknown class \"%.40s\"; did you mean \"%s\"?", object->label, class,
                   layer->kinds[meant]);
    } else {
        draft_fail(draft, ERROR_MALFORMED,
                   "%s has the unknown class \"%.40s\"; use %s, or clear the class to leave it out",
                   object->label, class, kinds);
    }
}

static void require_upright_box(Draft *draft, const Object *object, int kind) {
    if (kind == KIND_START && g_strcmp0(object->shape, "point") == 0) {
        return;
    }
    if (object->shape) {
        draft_fail(draft, ERROR_MALFORMED,
                   "%s has the shape \"%s\", but the game knows only boxes; draw it with Insert "
                   "Rectangle",
                   object->label, object->shape);
    }
    if (fmod(draft_number(draft, object->label, object->json, "rotation"), 360) != 0) {
        draft_fail(draft, ERROR_MALFORMED,
                   "%s is rotated, but the game knows only upright boxes; set its Rotation to 0",
                   object->label);
    }
    if (object->tile.tileset && object->tile.tileset->shifts_tiles) {
        draft_fail(draft, ERROR_MALFORMED,
                   "%s is a tile of %s, which is drawn out of place; set the tileset's Drawing "
                   "Offset to 0",
                   object->label, object->tile.tileset->label);
    }
    if (kind != KIND_START) {
        tilesets_require_whole(draft, object->label, object->tile);
    }
}

static void set_start(Draft *draft, const char *label, double x, double y) {
    if (draft->start_label) {
        draft_fail(draft, ERROR_MALFORMED, "%s is a second start, after %s; delete one", label,
                   draft->start_label);
    }
    draft->start_label = label;
    draft->start_x = draft_pixel(draft, label, x);
    draft->start_y = draft_pixel(draft, label, y);
}

static void place(Draft *draft, const ObjectLayer *layer, const Object *object, int kind) {
    const char *label = object->label;
    Offset anchor =
        object->tile.tileset ? object->tile.tileset->anchor : (Offset){0, object->is_tile ? 1 : 0};
    double width = object->shape ? 0 : draft_number(draft, label, object->json, "width");
    double height = object->shape ? 0 : draft_number(draft, label, object->json, "height");
    double x = layer->offset.x + draft_number(draft, label, object->json, "x") - anchor.x * width;
    double y = layer->offset.y + draft_number(draft, label, object->json, "y") - anchor.y * height;
    if (kind == KIND_START) {
        set_start(draft, label, x + width / 2, y + height);
        return;
    }
    Edges edges = {draft_pixel(draft, label, x), draft_pixel(draft, label, y),
                   draft_pixel(draft, label, x + width), draft_pixel(draft, label, y + height)};
    if (edges.right <= edges.left || edges.bottom <= edges.top) {
        draft_fail(draft, ERROR_MALFORMED,
                   "%s has no size; make its Width and Height at least 1, or delete it", label);
    }
    Piece piece = {(BoxKind)kind, edges, label};
    g_array_append_val(draft->pieces, piece);
}

static void read_object(Draft *draft, const ObjectLayer *layer, const json_t *json) {
    Object object = identify(draft, layer, json);
    require_complete(draft, &object);
    const char *own_class = draft_class(draft, object.label, json);
    const char *class = *own_class ? own_class : object.tile.class;
    int kind = words_find((Terms)TERMS(layer->kinds), class);
    if (!*class) {
        leave_out(draft, layer, &object);
    } else if (kind == WORDS_NONE) {
        refuse_class(draft, layer, &object, class);
    } else {
        require_upright_box(draft, &object, kind);
        place(draft, layer, &object, kind);
    }
}

void object_layer_read(Draft *draft, const json_t *layer, const char *name, Offset offset) {
    const char *label = draft_label(draft, "object layer \"%.80s\"", name);
    ObjectLayer objects = {.name = name,
                           .class = draft_text(draft, label, layer, "class"),
                           .offset = offset,
                           .kinds[KIND_START] = "start"};
    memcpy(objects.kinds, sim_box_names, sizeof sim_box_names);
    const json_t *list = draft_array(draft, label, layer, "objects");
    for (size_t i = 0; i < json_array_size(list) && draft_ok(draft); i++) {
        read_object(draft, &objects, json_array_get(list, i));
    }
}
