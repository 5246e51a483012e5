/* The players table, and who gets which name. Private to the store. */
#pragma once

#include "database/db.h"
#include "store/store.h"

#define NEW_ACT_ID "(SELECT coalesce(max(id), 0) + 1 FROM acts)"

/* Each returns the player's id and fills in `player`, or returns 0. */
int64_t players_by_id(Db *db, int64_t id, StorePlayer *player);
int64_t players_by_key(Db *db, const PlayerKey *key, StorePlayer *player);
int64_t players_by_device(Db *db, const PlayerKey *device, StorePlayer *player);
int64_t players_by_name(Db *db, const char *name, StorePlayer *player);

/* The player who goes by this key, or into whom that one has merged; or 0. */
int64_t players_find_owner(Db *db, const PlayerKey *key);

void players_list_devices(Db *db, int64_t player, StoreDevices *devices);

/* Answers a login as far as reading can. Returns true if it needs players_login() as well; until
 * that succeeds, its name_status is STORE_NAME_RETRY. */
bool players_login_read_only(Db *db, StoreLogin *login);
void players_read_for_login(Db *db, StoreLogin login);
/* Returns the player's id, or 0 for a stranger who may not join. */
int64_t players_login(Db *db, StoreLogin *login);

/* Finds the player of a submission, or stores a new one. Returns 0 for one who is erased. */
int64_t players_find_or_add(Db *db, const StoreSubmission *submission);
/* Ends `from`, whose runs and devices have gone to `into`. That one keeps their name, unless it is
 * a made-up one and the other was chosen. */
void players_merge(Db *db, const StorePlayer *from, StorePlayer *into, int64_t now);
void players_delete(Db *db, int64_t id);
bool players_is_invited(Db *db, const char *code, int64_t now);
bool players_is_banned(Db *db, int64_t id);

/* A player other than `id` who has this name or one like it, or 0. */
int64_t players_find_namesake(Db *db, const NameForms *forms, int64_t id);
void players_set_name(Db *db, int64_t id, const char *name, const NameForms *forms);

/* Makes the forms of all names again, unless they are of this names_forms_version(). */
void players_update_name_forms(Db *db);
