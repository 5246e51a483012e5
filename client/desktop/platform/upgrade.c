#include "desktop/platform/upgrade.h"

#include "base/macros.h"
#include "files/ghost_file.h"
#include "game/profile/journal.h"
#include "game/profile/replay_list.h"
#include "os/file.h"

#include <glib/gstdio.h>
#include <string.h>

/* A replay's name, and then what GLib adds for a temporary file. */
#define REPLAY_DRAFT "^\\d{8}-\\d{6}-.+-[0-9a-f]{8}\\.ghost\\.[0-9A-Z]{6}$"

enum {
    DRAFT_ENDING_LENGTH = sizeof ".XXXXXX" - 1,
    HASH_ENDING_LENGTH = sizeof "-3fa167ec.ghost" - 1,
    SAVED_TOGETHER_S = 60
};

static TextList names_in(const char *folder) {
    TextList list = {0};
    g_autoptr(GDir) names = file_open_folder(folder, NULL);
    for (const char *name; names && (name = g_dir_read_name(names));) {
        text_list_add(&list, "%s", name);
    }
    return list;
}

/* The name of a replay whose name ends in the same hash as `name`, or NULL. */
static const char *find_same_hash(const TextList *replays, const char *name) {
    for (size_t i = 0; i < replays->count; i++) {
        if (text_ends_with(replays->items[i], name + strlen(name) - HASH_ENDING_LENGTH)) {
            return replays->items[i];
        }
    }
    return NULL;
}

/* A run that was played here came to the outbox and to replays/ together. One that came later was
 * offered as a best, and the release took any file with a fitting name for that, even a friend's.
 */
static bool was_offered_as_best(const char *folder, const char *path, const Run *run) {
    AUTO_FREE char *replays = g_build_filename(folder, "replays", NULL);
    AUTO_CLEAR(TextList) names = names_in(replays);
    AUTO_FREE char *usual_name = replay_make_name(run, 0);
    const char *name = find_same_hash(&names, usual_name);
    AUTO_FREE char *replay_path = name ? g_build_filename(replays, name, NULL) : NULL;
    AUTO(Run) replay = name ? ghost_file_load(replay_path, NULL) : NULL;
    GStatBuf saved;
    GStatBuf queued;
    return replay && blob_equal(replay->bytes, run->bytes) && g_stat(replay_path, &saved) == 0 &&
           g_stat(path, &queued) == 0 && queued.st_mtime > saved.st_mtime + SAVED_TOGETHER_S;
}

/* Its name is DESTINATION_DIGEST.ghost. */
static bool move_unsent_run(const char *folder, const char *path, const char *name, Error **error) {
    AUTO_FREE char *destination =
        g_strndup(name, MIN(strcspn(name, "_"), JOURNAL_DESTINATION_SIZE - 1));
    AUTO_FREE char *journals = g_build_filename(folder, "journal", NULL);
    AUTO_FREE char *journal_path = text_format("%s/%s.journal", journals, name);
    AUTO(Error) cause = NULL;
    AUTO(Run) run = ghost_file_load(path, &cause);
    if (run && was_offered_as_best(folder, path, run)) {
        g_remove(path);
        return error_set(error, ERROR_REFUSED,
                         "A replay on %s is kept but not sent, as it may be somebody else's",
                         run->course->name);
    }
    AUTO(Blob) journal =
        run ? journal_encode(run->course, run->content.origin, destination, run->content.inputs)
            : NULL;
    if (!journal || !folder_make(journals, &cause) ||
        !file_write(journal_path, journal->data, journal->size, FILE_MODE_SHARED, &cause)) {
        return error_set(error, cause->code, "The unsent run %s cannot be taken up: %s", name,
                         cause->message);
    }
    g_remove(path);
    return true;
}

static bool empty_outbox(const char *folder, Error **error) {
    AUTO_FREE char *outbox = g_build_filename(folder, "outbox", NULL);
    AUTO_CLEAR(TextList) names = names_in(outbox);
    bool moved = true;
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *path = g_build_filename(outbox, names.items[i], NULL);
        if (g_pattern_match_simple("*_*.ghost", names.items[i])) {
            moved &= move_unsent_run(folder, path, names.items[i], error);
        } else if (g_pattern_match_simple("*_*.ghost.??????", names.items[i])) {
            g_remove(path); /* the run's journal outlived the kill */
        }
    }
    g_rmdir(outbox);
    return moved;
}

/* One that is whole, and the only file of its run, becomes the replay that it was to be. */
static void clear_replay_drafts(const char *folder) {
    AUTO_FREE char *replays = g_build_filename(folder, "replays", NULL);
    AUTO_CLEAR(TextList) names = names_in(replays);
    g_autoptr(GRegex) draft = g_regex_new(REPLAY_DRAFT, G_REGEX_RAW, 0, NULL);
    for (size_t i = 0; i < names.count; i++) {
        if (!g_regex_match(draft, names.items[i], 0, NULL)) {
            continue;
        }
        AUTO_FREE char *path = g_build_filename(replays, names.items[i], NULL);
        AUTO_FREE char *meant = g_strndup(path, strlen(path) - DRAFT_ENDING_LENGTH);
        AUTO(Run) run = ghost_file_load(path, NULL);
        if (run && !find_same_hash(&names, meant)) {
            file_rename(path, meant, NULL);
        } else {
            g_remove(path);
        }
    }
}

bool upgrade_profile(const char *folder, Error **error) {
    clear_replay_drafts(folder);
    return empty_outbox(folder, error);
}
