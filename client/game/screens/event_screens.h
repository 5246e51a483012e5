/* The screens of events and seasons, and what others show of them. */
#pragma once

#include "game/screens/screens.h"

/* These two lead to the server's events, and have no label while there is nothing to show. The
 * first is for the event that is on or comes next, with its countdown. */
MenuEntry events_next_entry(const Screen *screen);
MenuEntry events_list_entry(const Screen *screen);

/* "Ends in 2 h 05 min". It asks for the frame in which that changes. `heard_us` is when the server
 * told of the event. */
const char *events_describe_phase(Ui *ui, const EventInfo *event, int64_t heard_us);

/* With a course's number, from 1, it goes on to that course as soon as it can. */
void event_screen_open(Screen *asker, const char *name, uint32_t course);
void standings_screen_open(Screen *asker, const EventInfo *event);
