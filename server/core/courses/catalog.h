/* The levels that a server ranks: the built-in ones, then the operator's maps. Any thread may
 * read it. A reload swaps its levels, so take a reference to what must outlast a call. */
#pragma once

#include "replay/course_spec.h"
#include "replay/run.h"

#include <stdatomic.h>

enum {
    CATALOG_MAX_LEVELS = 1000 /* in the folder */
};

typedef struct {
    Course *course;
    bool built_in;
    atomic_bool is_secret; /* players and visitors must learn nothing of it, and cannot play it */
    Blob *download;        /* the blob of MSG_LEVEL, for clients that lack the map */
} CatalogLevel;

typedef struct Catalog Catalog;

/* Loads each .tmx, .tmj and .json map in `folder`, which may be NULL. A bad map is left out, with a
 * warning in the log. One whose name is taken gets a hash after it. */
Catalog *catalog_load(const char *folder, Error **error);
/* The maps of a shared database. Of two with one name, the first counts. */
Catalog *catalog_from_downloads(Blob *const *downloads, size_t count);
bool catalog_equal(const Catalog *a, const Catalog *b);
/* Why each map that was left out was. */
const TextList *catalog_problems(const Catalog *catalog);

/* Returns NULL past the last. */
const CatalogLevel *catalog_at(const Catalog *catalog, size_t index);
/* Each level's id, for StoreOptions and g_strfreev(). */
char **catalog_list_boards(const Catalog *catalog);
/* The level that a SPEC_LEVEL means, secret or not, or NULL. */
const CatalogLevel *catalog_find(const Catalog *catalog, const CourseSpec *spec);
const CatalogLevel *catalog_find_text(const Catalog *catalog, const char *text);
/* The level that a run carries, under any name; NULL if there is none, or it is secret. */
const CatalogLevel *catalog_match(const Catalog *catalog, const CourseRecord *record);

/* Any climb, or one of these levels that is not secret, from a stranger's text. */
Course *catalog_open(const Catalog *catalog, const char *text, Error **error);

/* Makes secret just those of the operator's maps that have these ids, and takes over the list. NULL
 * means all of them. Only for the thread that swaps. */
void catalog_set_secrets(Catalog *catalog, char **ids);
/* Fails only for a secret level, with the same error as for a level that is not served. */
bool catalog_check_public(const Catalog *catalog, const char *text, Error **error);

/* Exchanges their levels, while no other thread reads either. `catalog` keeps its secrets. */
void catalog_swap(Catalog *catalog, Catalog *other);

void catalog_free(Catalog *catalog);
DEFINE_AUTO(Catalog, catalog_free)
