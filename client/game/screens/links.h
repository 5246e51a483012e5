/* Links to the game in a browser: opening what one names, and making them for friends. */
#pragma once

#include "game/screens/screens.h"

/* These take what a link or a command line says, unchecked, and explain what is wrong with it. */
void link_open_course(Screen *asker, const char *text, CourseChosen chosen);
void link_open_ghost(Screen *asker, const char *run_id);
void link_race_ghost(Screen *asker, Run *run);
void link_open_room(Screen *asker, RoomVerb verb, const char *code);

/* For a link that is pasted into a prompt: the part that is asked for. Other text is left whole. */
const char *link_room_code(Ui *ui, const char *text);
const char *link_server_address(Ui *ui, const char *text);

/* NULL where there is none that a friend could open. They last as ui_format()'s text does. */
const char *link_to_game(const Screen *screen);
/* These two also lead a desktop to the server. */
const char *link_to_server(const Screen *screen);
const char *link_to_room(const Screen *screen);

const char *link_why_none(const Screen *screen);

/* The one that races the run that has just ended, once the server has stored it. */
const char *link_to_run(const Screen *screen);
/* Copies the link that races the run that has just ended, or says why there is none. */
void link_copy_run(Screen *screen);

/* As large as fits, at the top of `room`. It draws nothing on a platform that has no codes. */
void link_draw_qr_code(const Screen *screen, DrawList *list, Rect room, const char *link);
