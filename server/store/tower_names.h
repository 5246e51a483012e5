/* What people call a tower, whose board is named only by its seed: the word that the seed was made
 * from, or the daily or week that it served. */
#pragma once

#include "store/event_reader.h"

typedef struct {
    char word[NAME_SIZE];         /* or "" */
    char event[EVENT_TITLE_SIZE]; /* the title of its daily or week, or "" */
} TowerName;

/* `board` is a tower's open board. A secret event tells its word only once it has a run. */
TowerName store_tower_name(StoreReader *reader, const char *board);

/* The word of a course such as "rush:Banana", in small letters. False if it has none, or one that
 * could not be a player's name. */
bool tower_word_of(const char *course, char word[NAME_SIZE]);

/* Has such a course's word kept, if it has a board. A word proves itself, so anyone may tell it.
 * Any thread. It does not wait, and a failure only leaves the tower with its number. */
void store_keep_tower_word(Store *store, const char *course);
