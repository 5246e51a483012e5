#include "host/map_offer.h"

#include "base/array.h"
#include "os/file.h"
#include "store/maps.h"

#include <inttypes.h>

enum {
    MAX_LIST_BYTES = 1 << 20
};

struct MapOffer {
    char *path;      /* of the list */
    GString *list;   /* that is to be there afterwards: each map's id, in hex, on a line */
    StoreMap *added; /* arrays */
    uint64_t *removed;
    GPtrArray *served; /* afterwards: the downloads, of which the first of each name counts */
};

/* A set of ids, or NULL if there is no list. */
static GHashTable *read_list(const char *path) {
    AUTO(Blob) bytes = file_read(path, MAX_LIST_BYTES, NULL);
    if (!bytes) {
        return NULL;
    }
    GHashTable *ids = g_hash_table_new(NULL, NULL);
    AUTO_FREE char *text = g_strndup((const char *)bytes->data, bytes->size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_hash_table_add(ids, GSIZE_TO_POINTER(g_ascii_strtoull(*line, NULL, 16)));
    }
    return ids;
}

static void add_to_list(MapOffer *offer, uint64_t id) {
    g_string_append_printf(offer->list, "%016" PRIx64 "\n", id);
}

/* Leaves in `former` only those that the folder no longer has. */
static void find_additions(MapOffer *offer, StoreReader *reader, const Catalog *folder,
                           GHashTable *former) {
    const CatalogLevel *level;
    for (size_t i = 0; (level = catalog_at(folder, i)); i++) {
        if (level->built_in) {
            continue;
        }
        uint64_t id = store_map_id(level->download);
        add_to_list(offer, id);
        if ((former && !g_hash_table_remove(former, GSIZE_TO_POINTER(id))) ||
            !store_has_had_map(reader, id)) {
            arrput(offer->added, ((StoreMap){level->course, level->download}));
            g_ptr_array_add(offer->served, blob_ref(level->download));
        }
    }
}

MapOffer *map_offer_new(StoreReader *reader, const Catalog *folder, const char *data,
                        bool may_remove, Error **error) {
    g_autoptr(GPtrArray) stored = store_maps(reader, error);
    if (!stored) {
        return NULL;
    }
    AUTO(MapOffer) offer = g_new(MapOffer, 1);
    *offer = (MapOffer){g_build_filename(data, MAP_OFFER_FILE, NULL), g_string_new(NULL),
                        .served = g_ptr_array_new_with_free_func((GDestroyNotify)blob_unref)};
    g_autoptr(GHashTable) former = read_list(offer->path);
    find_additions(offer, reader, folder, former);
    for (guint i = 0; i < stored->len; i++) {
        uint64_t id = store_map_id(stored->pdata[i]);
        bool has_gone = former && g_hash_table_contains(former, GSIZE_TO_POINTER(id));
        if (has_gone && may_remove) {
            arrput(offer->removed, id);
            continue;
        }
        g_ptr_array_add(offer->served, blob_ref(stored->pdata[i]));
        if (has_gone) {
            add_to_list(offer, id); /* for the next reload to remove */
        }
    }
    return store_reader_check(reader, error) ? TAKE(offer) : NULL;
}

void map_offer_free(MapOffer *offer) {
    g_free(offer->path);
    g_string_free(offer->list, true);
    arrfree(offer->added);
    arrfree(offer->removed);
    g_ptr_array_unref(offer->served);
    g_free(offer);
}

Catalog *map_offer_preview(const MapOffer *offer) {
    return catalog_from_downloads((Blob *const *)offer->served->pdata, offer->served->len);
}

bool map_offer_publish(const MapOffer *offer, Store *store, Error **error) {
    StoreMapChanges changes = {offer->added, arrlenu(offer->added), offer->removed,
                               arrlenu(offer->removed)};
    if (!store_change_maps(store, &changes, error)) {
        return false;
    }
    AUTO(Error) problem = NULL;
    if (!file_write(offer->path, offer->list->str, offer->list->len, FILE_MODE_PRIVATE, &problem)) {
        g_warning("the next reload will offer the same maps again: %s", problem->message);
    }
    return true;
}
