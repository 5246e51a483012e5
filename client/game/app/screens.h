/* Every screen, by the call that opens it over the present one. Each has a file of its own. */
#pragma once

#include "game/app/hints.h"
#include "game/app/race.h"

void title_open(App *app);

typedef void (*ContestChosen)(Screen *asker, Contest contest);

/* The choice of course. It stays open under whatever `chosen` opens. */
void courses_open(App *app, const char *title, bool with_daily, ContestChosen chosen);

/* Replaces any race that is open, and the screens above it. */
void play_open(App *app, RacePlan plan);
void play_contest(Screen *asker, Contest contest);
/* These two go over the play screen. */
void pause_open(App *app);
void results_open(App *app);

void board_open(Screen *asker, Contest contest);
void dailies_open(App *app);
void replays_open(App *app);
void viewer_open(App *app, Run *run);

void settings_open(App *app);
void keys_open(App *app);
void identity_open(App *app);

void friends_open(App *app);
/* Asks for a server's address, and moves there. */
void friends_ask_server(Screen *screen, int id);
/* Does nothing if it is open already. */
void room_open(App *app);
void spectate_open(App *app, Course *course);

/* The rest call back to the screen that opened them, once they have closed. */

typedef struct {
    const char *title;
    const char *text;
    const char *accept; /* the button's label, or NULL for only a message */
    const char *decline;
    bool risky; /* so the focus starts on declining */
    void (*accepted)(Screen *asker);
} Question;

/* Copies the text. The other strings must last. */
void question_open(App *app, Question question);

typedef struct {
    const char *title;
    const char *help;
    const char *text;
    size_t size; /* of the longest text, with its NUL; 0 for as long as any path */
    /* False keeps the prompt open, to show the error. */
    bool (*entered)(Screen *asker, const char *text, Error **error);
} Prompt;

/* Copies the text. The other strings must last. */
void prompt_open(App *app, Prompt prompt);

/* Takes the query, and waits for its answer where the player can see why and give up. */
void wait_for_contest(App *app, OnlineQuery *query, bool daily, ContestChosen chosen);
void wait_for_run(App *app, OnlineQuery *query, void (*arrived)(Screen *asker, Run *run));
/* A course as people type it. False if it can be seen at once to be none. */
bool wait_for_course(App *app, const char *text, ContestChosen chosen, Error **error);
