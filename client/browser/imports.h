/* What the page's scripts do for the game. Text is UTF-8, and arguments are lent for the call.
 * What takes time is answered by one of the functions of platform.h. */
#pragma once

#include "game/platform.h"

/* game.js */

double browser_monotonic_ms(void);
double browser_unix_time_ms(void);
int32_t browser_utc_offset_s(double time_s);
void browser_fill_random(void *buffer, size_t size);
/* These two return text for free(). A key with no label gives NULL. */
char *browser_fold_word(const char *word);
char *browser_label_key(uint16_t scancode);
void browser_copy_text(const char *text);

/* The parts of an AppFrame, the first three only if they have news. The field is in CSS pixels, and
 * its text is NULL if there is none. */
void browser_set_window(const char *title, bool fullscreen, bool hide_pointer);
void browser_set_text_field(const char *text, float x, float y, float width, float height);
void browser_play_sounds(uint32_t sounds, unsigned volume_percent);
/* A MusicMood. */
void browser_set_music(unsigned song, bool running, float height_m, unsigned combo, float tide,
                       unsigned music_percent, unsigned rumble_percent);
void browser_schedule(unsigned sleep_ms, bool changed, bool quit);

/* jobs.js: has another instance call platform_run_job(). Answered by platform_done(). */
void browser_start_job(TaskId task, BackgroundJob job, const uint8_t *input, size_t size);

/* socket.js. Its frames and its end go to network_received() and network_closed(). */

/* `prefix` is that of a ServerChoice. */
void browser_connect(const char *prefix);
void browser_disconnect(void);
void browser_send(const uint8_t *data, size_t size);
size_t browser_backlog(void);
unsigned browser_round_trip_ms(void);
/* Sends the player's public key, and their signature of these bytes. */
void browser_log_in(const uint8_t *data, size_t size);
/* The server speaks that version of the protocol, and so has another game to load. */
void browser_outdated(unsigned version);

/* storage.js, which keeps records under a shelf and a name. A write is answered by
 * platform_done(). An append is to a record that other tabs leave alone until it is written. */

void browser_write(TaskId task, const char *shelf, const char *name, const uint8_t *data,
                   size_t size);
void browser_write_setting(const char *name, const uint8_t *data, size_t size);
void browser_append(const char *shelf, const char *name, const uint8_t *data, size_t size);
void browser_remove(const char *shelf, const char *name);

/* files.js */

/* Deflates the content, has files_wrap() make a file of it, and offers that for download. */
void browser_save_file(const char *name, const char *player, const uint8_t *content, size_t size);
void browser_offer_file(const char *name, const uint8_t *data, size_t size);
/* Asks for a file, which then counts as dropped on the game. */
void browser_choose_file(void);
/* Hands the start of the dropped file to files_unwrap(). */
void browser_read_file(TaskId task, size_t max_size);
/* Answers with files_inflated(), and no bytes unless there are exactly `content_size`. */
void browser_inflate(TaskId task, const char *player, const uint8_t *packed, size_t size,
                     size_t content_size);
