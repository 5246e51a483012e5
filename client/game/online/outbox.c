#include "game/online/outbox.h"

#include "base/sha256.h"
#include "files/ghost_file.h"
#include "net/profile_folder.h"
#include "os/file.h"
#include "replay/course_spec.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <string.h>

struct Outbox {
    char *folder;
    Worker *worker;
    Notices *notices;
    GQueue letters;
    bool has_complained; /* since the last write that worked */
    /* Redirections asked for while the folder was being read: pairs of strings. NULL afterwards. */
    GPtrArray *early_redirects;
};

/* Some work on one file. */
typedef struct {
    Outbox *outbox;
    char *path;
    char *old_path; /* to delete once `path` is written, or NULL */
    Run *run;
    Error *error;
} FileJob;

typedef struct {
    Outbox *outbox;
    GPtrArray *files; /* of FileJob */
} LoadJob;

static FileJob *file_job_new(Outbox *outbox, const char *path) {
    FileJob *job = memory_new(FileJob, 1);
    *job = (FileJob){.outbox = outbox, .path = text_copy(path)};
    return job;
}

static void file_job_free(void *data) {
    FileJob *job = data;
    RELEASE(job->run, run_unref);
    error_clear(&job->error);
    free(job->path);
    free(job->old_path);
    free(job);
}

static void letter_free(void *data) {
    Letter *letter = data;
    run_unref(letter->run);
    free(letter->path);
    free(letter);
}

static Letter *find(const Outbox *outbox, const char *path) {
    for (GList *at = outbox->letters.head; at; at = at->next) {
        Letter *letter = at->data;
        if (strcmp(letter->path, path) == 0) {
            return letter;
        }
    }
    return NULL;
}

static Letter *append(Outbox *outbox, Run *run, const char *destination, const char *path) {
    Letter *letter = memory_new(Letter, 1);
    *letter = (Letter){.run = run_ref(run), .path = text_copy(path)};
    text_store(letter->destination, sizeof letter->destination, destination);
    g_queue_push_tail(&outbox->letters, letter);
    return letter;
}

static void write_file(void *data) {
    FileJob *job = data;
    if (folder_make(job->outbox->folder, &job->error) &&
        ghost_file_save(job->run, job->path, &job->error) && job->old_path) {
        g_remove(job->old_path);
    }
}

static void finish_writing(void *data) {
    FileJob *job = data;
    Outbox *outbox = job->outbox;
    Letter *letter = find(outbox, job->path);
    if (letter) {
        letter->saving = false;
        letter->saved = !job->error;
    }
    if (job->error && !outbox->has_complained) {
        notices_say(outbox->notices, NOTICE_TROUBLE, true, "An unsent run cannot be saved: %s",
                    job->error->message);
    }
    outbox->has_complained = job->error != NULL;
    file_job_free(job);
}

static void save(Outbox *outbox, Letter *letter, const char *old_path) {
    FileJob *job = file_job_new(outbox, letter->path);
    job->run = run_ref(letter->run);
    job->old_path = text_copy(old_path);
    letter->saving = true;
    worker_add(outbox->worker, write_file, finish_writing, job);
}

static Letter *add(Outbox *outbox, Run *run, const char *destination, const char *old_path) {
    uint64_t digest = sha256_short(run->bytes->data, run->bytes->size);
    AUTO_FREE char *word = g_strcanon(text_copy(destination), G_CSET_a_2_z G_CSET_DIGITS, '-');
    AUTO_FREE char *name = text_format("%s_%016" PRIx64 ".ghost", word, digest);
    AUTO_FREE char *path = g_build_filename(outbox->folder, name, NULL);
    Letter *letter = find(outbox, path);
    if (letter) {
        Run *before = letter->run;
        letter->run = run_ref(run);
        run_unref(before);
    } else {
        letter = append(outbox, run, word, path);
    }
    if (old_path || !(letter->saved || letter->saving)) {
        save(outbox, letter, old_path);
    }
    return letter;
}

Letter *outbox_add(Outbox *outbox, Run *run, const char *destination) {
    return add(outbox, run, destination, NULL);
}

void outbox_remove(Outbox *outbox, Letter *letter) {
    worker_delete_file(outbox->worker, letter->path);
    g_queue_remove(&outbox->letters, letter);
    letter_free(letter);
}

void outbox_move_to_back(Outbox *outbox, Letter *letter) {
    g_queue_remove(&outbox->letters, letter);
    g_queue_push_tail(&outbox->letters, letter);
}

void outbox_redirect(Outbox *outbox, const char *from, const char *to) {
    if (strcmp(from, to) == 0) {
        return;
    }
    if (outbox->early_redirects) {
        g_ptr_array_add(outbox->early_redirects, text_copy(from));
        g_ptr_array_add(outbox->early_redirects, text_copy(to));
    }
    for (GList *at = outbox->letters.head, *next = NULL; at; at = next) {
        Letter *letter = at->data;
        next = at->next;
        if (strcmp(letter->destination, from) == 0) {
            add(outbox, letter->run, to, letter->path);
            g_queue_delete_link(&outbox->letters, at);
            letter_free(letter);
        }
    }
}

/* A file that cannot be read is left where it is: a later version, or its owner, may manage. */
static void read_folder(void *data) {
    LoadJob *job = data;
    g_autoptr(GDir) folder = g_dir_open(job->outbox->folder, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (!strchr(name, '_') || !g_str_has_suffix(name, ".ghost")) {
            continue;
        }
        AUTO_FREE char *path = g_build_filename(job->outbox->folder, name, NULL);
        FileJob *file = file_job_new(job->outbox, path);
        AUTO(Blob) bytes = file_read(path, GHOST_FILE_MAX_SIZE, &file->error);
        if (bytes) {
            file->run = ghost_file_decode(bytes->data, bytes->size, &file->error);
        }
        g_ptr_array_add(job->files, file);
    }
}

static void finish_loading(void *data) {
    LoadJob *job = data;
    Outbox *outbox = job->outbox;
    for (guint i = 0; i < job->files->len; i++) {
        const FileJob *file = job->files->pdata[i];
        AUTO_FREE char *name = g_path_get_basename(file->path);
        if (!file->run) {
            notices_say(outbox->notices, NOTICE_TROUBLE, true,
                        "The unsent run %s cannot be read: %s", name, file->error->message);
        } else if (!find(outbox, file->path)) {
            *strchr(name, '_') = '\0';
            append(outbox, file->run, name, file->path)->saved = true;
        }
    }
    g_autoptr(GPtrArray) redirects = TAKE(outbox->early_redirects);
    for (guint i = 0; i < redirects->len; i += 2) {
        outbox_redirect(outbox, redirects->pdata[i], redirects->pdata[i + 1]);
    }
    g_ptr_array_unref(job->files);
    free(job);
}

Outbox *outbox_new(const char *profile, Worker *worker, Notices *notices) {
    Outbox *outbox = memory_new(Outbox, 1);
    *outbox = (Outbox){.folder = g_build_filename(profile, "outbox", NULL),
                       .worker = worker,
                       .notices = notices,
                       .early_redirects = g_ptr_array_new_with_free_func(free)};
    LoadJob job = {.outbox = outbox, .files = g_ptr_array_new_with_free_func(file_job_free)};
    worker_add(worker, read_folder, finish_loading, memory_copy(&job, sizeof job));
    return outbox;
}

const GList *outbox_letters(const Outbox *outbox) {
    return outbox->letters.head;
}

void outbox_save_again(Outbox *outbox) {
    for (GList *at = outbox->letters.head; at; at = at->next) {
        Letter *letter = at->data;
        if (!letter->saved && !letter->saving) {
            save(outbox, letter, NULL);
        }
    }
}

bool outbox_is_saved(const Outbox *outbox) {
    for (const GList *at = outbox->letters.head; at; at = at->next) {
        if (!((const Letter *)at->data)->saved) {
            return false;
        }
    }
    return true;
}

void outbox_free(Outbox *outbox) {
    outbox_save_again(outbox);
    worker_drain(outbox->worker);
    g_queue_clear_full(&outbox->letters, letter_free);
    free(outbox->folder);
    free(outbox);
}
