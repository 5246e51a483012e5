#include "command.h"

#include "os/file.h"
#include "sim/names.h"

#include <inttypes.h>
#include <string.h>

static const CliUsage usage = {
    .name = "ghostclimb-replay verify",
    .operands = "RUN...",
    .summary = "Plays each run again, and holds it to its checks, its claimed result and its\n"
               "`expect` lines. A folder stands for the .ghost and .txt files in and below it.\n"
               "Exits with 0 if all are valid, 1 if one is not, and 2 if one cannot be read.",
    .examples = "  ghostclimb-replay verify run.ghost\n"
                "  ghostclimb-replay verify --invariants --quiet tests/logs\n"
                "  ghostclimb-replay verify --json runs/ | jq 'select(.ok | not)'\n",
    .min_operands = 1,
    .max_operands = G_MAXINT,
};

enum {
    MAX_JOBS = 256
};

typedef struct {
    const char *path;
    Error *error;
    char course[COURSE_NAME_SIZE]; /* empty if the run did not load */
    RunOrigin origin;
    bool has_result;
    RunResult result;
    uint32_t desync_from, desync_to; /* the ticks among which the state first departs */
    bool done;                       /* under the batch's lock */
} VerifyJob;

typedef struct {
    gboolean json, quiet, invariants;
    GMutex lock;
    GCond job_done;
} VerifyBatch;

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool add_folder(GPtrArray *paths, const char *folder, Error **error) {
    g_autoptr(GDir) dir = file_open_folder(folder, error);
    if (!dir) {
        return false;
    }
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(free);
    for (const char *name; (name = g_dir_read_name(dir));) {
        if (*name != '.') {
            g_ptr_array_add(entries, g_build_filename(folder, name, NULL));
        }
    }
    g_ptr_array_sort(entries, compare_paths);
    for (guint i = 0; i < entries->len; i++) {
        const char *path = entries->pdata[i];
        if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (run_file_form(path) != FORM_UNKNOWN) {
                g_ptr_array_add(paths, text_copy(path));
            }
        } else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !add_folder(paths, path, error)) {
            return false;
        }
    }
    return true;
}

/* A file stays as it is. A folder gives each .ghost and .txt file in it and below it, in the order
 * of their names' bytes, leaving out hidden names and links to folders. A folder with no runs is an
 * error, so that a mistyped one does not pass as a success. Returns an array of strings. */
static GPtrArray *expand_paths(char **operands, Error **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(free);
    for (char **operand = operands; *operand; operand++) {
        guint before = paths->len;
        if (!g_file_test(*operand, G_FILE_TEST_IS_DIR)) {
            g_ptr_array_add(paths, text_copy(*operand));
        } else if (!add_folder(paths, *operand, error)) {
            return NULL;
        } else if (paths->len == before) {
            return error_null(error, ERROR_USAGE, "%s holds no .ghost or .txt files", *operand);
        }
    }
    return TAKE(paths);
}

static bool check_invariants(const Clip *clip, Error **error) {
    Playback playback;
    clip_playback(clip, &playback);
    return invariants_check_playback(&playback, error);
}

static bool check_recording(VerifyJob *job, const Clip *clip, Error **error) {
    const Run *run = clip->run;
    if (!run) { /* then nothing is recorded but keys */
        job->result = clip_result(clip);
        return job->has_result = true;
    }
    Verifier verifier;
    verifier_start(&verifier, &run->course->sim, &run->content);
    verifier_feed(&verifier, run->content.inputs);
    job->has_result = verifier_finish(&verifier) == VERIFY_OK;
    job->result = run->content.claim;
    job->desync_to = verifier.state.tick;
    job->desync_from = MIN(verifier.good_tick + 1, job->desync_to);
    return run_check_verifier(&verifier, error);
}

static void verify_file(VerifyJob *job, bool invariants) {
    const char *name = run_file_name(job->path);
    AUTO(Expectations) expectations = expectations_new();
    AUTO(Clip) clip = run_file_load_clip(job->path, expectations, &job->error);
    if (!clip) {
        return;
    }
    g_strlcpy(job->course, clip->course->name, sizeof job->course);
    job->origin = clip->run ? clip->run->content.origin : ORIGIN_EDITED;
    if (check_recording(job, clip, &job->error) &&
        (!invariants || check_invariants(clip, &job->error))) {
        expectations_check_clip(expectations, clip, name, &job->error);
    } else {
        error_prefix(&job->error, "%s: ", name);
    }
}

static void work(void *job_data, void *batch_data) {
    VerifyJob *job = job_data;
    VerifyBatch *batch = batch_data;
    verify_file(job, batch->invariants);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&batch->lock);
    job->done = true;
    g_cond_signal(&batch->job_done);
}

static void wait_for(VerifyBatch *batch, const VerifyJob *job) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&batch->lock);
    while (!job->done) {
        g_cond_wait(&batch->job_done, &batch->lock);
    }
}

static bool is_desync(const VerifyJob *job) {
    return job->error && job->error->code == ERROR_DESYNC;
}

static void print_json(const VerifyJob *job) {
    json_t *object =
        json_pack("{so sb}", "file", command_json_string(job->path), "ok", !job->error);
    if (job->error) {
        json_object_set_new(object, "reason", json_string(error_reason(job->error)));
        json_object_set_new(object, "message", command_json_string(job->error->message));
    }
    if (*job->course) {
        json_object_update_new(object, json_pack("{ss ss}", "course", job->course, "origin",
                                                 run_origin_names[job->origin]));
    }
    if (is_desync(job)) {
        json_object_update_new(object, json_pack("{si si}", "desync_from", (int)job->desync_from,
                                                 "desync_to", (int)job->desync_to));
    }
    if (job->has_result) {
        const RunResult *result = &job->result;
        json_object_update_new(object,
                               json_pack("{si si si ss so}", "ticks", (int)result->ticks, "height",
                                         result->height_px, "score", (int)result->score, "end",
                                         sim_end_names[result->end], "hash",
                                         json_sprintf("%016" PRIx64, result->hash)));
    }
    command_print_json(object);
}

static void print_text(const VerifyJob *job) {
    const RunResult *result = &job->result;
    char height[RESULT_TEXT_SIZE];
    char time[RESULT_TEXT_SIZE];
    if (is_desync(job)) {
        cli_print("%s: FAILED, desync in ticks %u to %u", job->path, job->desync_from,
                  job->desync_to);
    } else if (job->error) {
        cli_print("%s: FAILED, %s", job->path, error_reason(job->error));
    } else {
        cli_print("%s: ok, %s, %s, %s (%u ticks), score %u, %s, %s", job->path, job->course,
                  result_format_height(height, result->height_px),
                  result_format_time(time, result->ticks), result->ticks, result->score,
                  sim_end_names[result->end], run_origin_names[job->origin]);
    }
    if (job->error) {
        fflush(stdout); /* so that the message follows its line where both go to one file */
        cli_say("%s", job->error->message);
    }
}

/* Prints the jobs in their order, each once it is done, and returns the exit status. */
static int report(VerifyBatch *batch, VerifyJob *jobs, guint count) {
    Progress progress = progress_start(false);
    int status = EXIT_SUCCESS;
    guint failed = 0;
    for (guint i = 0; i < count; i++) {
        if (count > 1) {
            progress_show(&progress, "verified %u of %u, %u failed", i, count, failed);
        }
        VerifyJob *job = &jobs[i];
        wait_for(batch, job);
        if (job->error || (progress.results_on_terminal && !batch->quiet)) {
            progress_clear(&progress);
        }
        if (job->error || !batch->quiet) {
            (batch->json ? print_json : print_text)(job);
        }
        if (job->error) {
            failed++;
            status = MAX(status, error_exit_status(job->error));
            error_clear(&job->error);
        }
    }
    progress_clear(&progress);
    if (count > 1) {
        fflush(stdout);
        cli_say("%u runs: %u ok, %u failed", count, count - failed, failed);
    }
    return status;
}

static int verify_all(VerifyBatch *batch, const GPtrArray *paths, guint threads) {
    AUTO_FREE VerifyJob *jobs = memory_new(VerifyJob, paths->len);
    g_mutex_init(&batch->lock);
    g_cond_init(&batch->job_done);
    GThreadPool *pool = g_thread_pool_new(work, batch, (int)MIN(threads, paths->len), TRUE, NULL);
    for (guint i = 0; i < paths->len; i++) {
        jobs[i].path = paths->pdata[i];
        g_thread_pool_push(pool, &jobs[i], NULL);
    }
    int status = report(batch, jobs, paths->len);
    g_thread_pool_free(pool, FALSE, TRUE);
    g_cond_clear(&batch->job_done);
    g_mutex_clear(&batch->lock);
    return status;
}

static int verify(char **argv) {
    VerifyBatch batch = {0};
    AUTO_FREE char *jobs = NULL;
    const GOptionEntry options[] = {
        FLAG_OPTION("json", 0, &batch.json, "Print a JSON object for each run"),
        FLAG_OPTION("invariants", 0, &batch.invariants,
                    "Also check the simulation's invariants on every tick"),
        FLAG_OPTION("quiet", 'q', &batch.quiet, "List only the runs that fail"),
        TEXT_OPTION("jobs", 'j', &jobs, "Use N threads (default: all cores)", "N"),
        G_OPTION_ENTRY_NULL,
    };
    AUTO(Error) error = NULL;
    g_auto(GStrv) operands = cli_parse(&usage, options, argv, &error);
    uint64_t threads = g_get_num_processors();
    if (!operands || !command_parse_number("--jobs", jobs, 1, MAX_JOBS, &threads, &error)) {
        return cli_fail(error);
    }
    g_autoptr(GPtrArray) paths = expand_paths(operands, &error);
    return paths ? verify_all(&batch, paths, (guint)threads) : cli_fail(error);
}

const Subcommand command_verify = {"Play runs again and check them", verify};
