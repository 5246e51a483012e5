/* A real store on a test database, and short ways to use it. A player's key is made from the first
 * letter of their name. The store believes what it is given, so runs only claim their heights. */
#pragma once

#include "store/admin_reader.h"
#include "support/check.h"
#include "support/database/test_database.h"

#define BOARD "classic:1@1"
#define DAILY "daily:2027-01-02"

typedef struct {
    char *folder, *url; /* see test_database.h */
    Store *store;
    StoreReader *reader;
} Rig;

int rig_setup(void **state);
int rig_teardown(void **state);
#define rig_test(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)

void rig_close(Rig *rig);
/* Closes the store if it is open, and opens it. */
void rig_open(Rig *rig, const StoreOptions *options);

/* For the open board of a course. End it with rig_post(), or unref its run. */
StoreSubmission rig_run(const char *player, const char *course, int32_t height_px, uint32_t ticks);
typedef bool RigPost(Store *store, StoreSubmission *submission, StoreDone *done, void *data);
/* Waits for the answers. */
StoreSubmission rig_post(Rig *rig, RigPost *post, StoreSubmission submission);
/* A run of one second on BOARD. */
StoreSubmission rig_submit(Rig *rig, const char *player, int32_t height_px);

StoreLogin rig_login(Rig *rig, const char *player, const char *wish);
/* Expects the act to succeed, and returns whether it changed anything. */
bool rig_act(Rig *rig, StoreAct act);
bool rig_act_on_run(Rig *rig, StoreActKind kind, const StoreSubmission *submission);

/* Compares rows with text such as "1 Ann 300, 2 Bob 200", and frees them. */
void assert_rows(GArray *rows, const char *expected);
void assert_board(Rig *rig, const char *board, const char *expected);

/* Runs SQL on the database, as another program would. */
void rig_sql(const Rig *rig, const char *sql);
/* The same for a query, whose first value must be true. */
void rig_assert_sql(const Rig *rig, const char *sql);
char *rig_path(const Rig *rig, const char *suffix);
