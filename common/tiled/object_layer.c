/* Object layers: shapes, tile objects and instances of templates. */
#include "tiled/layer.h"
#include "tiled/shape.h"

typedef struct {
    LayerItem item;
    json_t *fields; /* its own, over its template's */
    Tile tile;
} MapObject;

static void object_clear(MapObject *object) {
    json_decref(object->fields);
}
DEFINE_AUTO_CLEAR(MapObject, object_clear)

/* Its class, size or anchor may be in that file, so it cannot even be left out safely. */
static void fail_unread(Import *import, const Layer *layer, const char *file) {
    if (!layer->is_scenery || layer->kind != KIND_NONE) {
        import_fail(import, ERROR_MALFORMED,
                    "%s uses %s, which cannot be read; keep that file with the map", layer->label,
                    file);
    }
}

/* A template's tile is numbered by the template's own tileset. */
static void apply_template(Import *import, const Layer *layer, MapObject *object,
                           const char *source) {
    const char *label = import_label(import, "template \"%.80s\"", source);
    const char *folder = NULL;
    const json_t *file = import_linked_file(import, source, import->folder, &folder);
    json_t *template = json_object_get(file, "object");
    if (!json_is_object(template)) {
        fail_unread(import, layer, label);
        return;
    }
    object->item.template = template;
    import_spend(import, label, json_object_size(template));
    json_object_update_missing(object->fields, template);
    uint32_t id = import_id(import, label, template, "gid");
    if (id && !object->tile.id) {
        Tileset tileset = tileset_open(import, json_object_get(file, "tileset"), folder);
        object->tile = tileset_tile(import, &tileset, id);
    }
}

static MapObject identify(Import *import, const Layer *layer, json_t *json) {
    const char *name = import_text(import, "an object", json, "name");
    AUTO_FREE char *quoted = *name ? text_format(" \"%.80s\"", name) : text_copy("");
    const char *label =
        import_label(import, "object %.0f%s in %s", import_number(import, "an object", json, "id"),
                     quoted, layer->label);
    MapObject object = {.item = {.label = label, .object = json}, .fields = json_copy(json)};
    uint32_t id = import_id(import, label, json, "gid");
    if (id) {
        object.tile = tilesets_find(import, id);
    }
    const char *source = import_text(import, label, json, "template");
    if (*source) {
        apply_template(import, layer, &object, source);
    }
    if (object.tile.is_unread) {
        fail_unread(import, layer, object.tile.label);
    }
    object.item.tile = object.tile.json;
    return object;
}

/* Old versions of Tiled leave out the size of a tile object that was not resized. */
static ShapeFrame frame_of_tile(Import *import, const Layer *layer, const MapObject *object) {
    const char *label = object->item.label;
    const Tile *tile = &object->tile;
    MapPoint size = {import_number(import, label, object->fields, "width"),
                     import_number(import, label, object->fields, "height")};
    size = size.x > 0 && size.y > 0 ? size : tile->size;
    MapPoint at = {layer->offset.x + import_number(import, label, object->fields, "x"),
                   layer->offset.y + import_number(import, label, object->fields, "y")};
    MapPoint anchor = {tile->anchor.x - tile->offset.x / tile->size.x,
                       tile->anchor.y - tile->offset.y / tile->size.y};
    return shape_frame(at, size, anchor, import_number(import, label, object->fields, "rotation"));
}

static void read_object(Import *import, const Layer *layer, json_t *json) {
    AUTO_CLEAR(MapObject) object = identify(import, layer, json);
    const char *label = object.item.label;
    if (json_object_get(object.fields, "text")) {
        import_note(import, NOTE_SCENERY, "text in %s", layer->label);
        return;
    }
    MapBox model = {layer_role_of(import, layer, object.item), .label = label};
    guint before = import->boxes->len;
    if (model.role.kind == KIND_NONE) {
        return;
    }
    if (model.role.kind == KIND_START) {
        import_set_start(import, label,
                         object.tile.id ? shape_frame_feet(frame_of_tile(import, layer, &object))
                                        : shape_feet(import, label, object.fields, layer->offset));
        return;
    }
    if (object.tile.id) {
        shape_add_tile(import, &object.tile, frame_of_tile(import, layer, &object), model,
                       import->boxes);
    } else {
        shape_add_object(import, object.fields, layer->offset, model, import->boxes);
    }
    if (import->boxes->len == before) {
        import_note(import, NOTE_NO_SIZE, "%s", label);
    }
}

void object_layer_read(Import *import, const Layer *layer) {
    const json_t *list = import_array(import, layer->label, layer->json, "objects");
    for (size_t i = 0; i < json_array_size(list) && import_goes_on(import); i++) {
        read_object(import, layer, json_array_get(list, i));
    }
}
