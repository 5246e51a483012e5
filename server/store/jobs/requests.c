/* Makes each request of the loop into a job: what it reads, what it writes, and how it answers. */
#include "store/jobs/jobs.h"
#include "store/read/reader_private.h"
#include "store/reports.h"
#include "store/tables/players.h"
#include "store/write/devices.h"
#include "store/write/drafts.h"
#include "store/write/progress.h"

static void *subject_of(StoreWrite *write) {
    return ((StoreJob *)write)->subject;
}

typedef struct {
    StoreJob job;
    StoreRead *read;
} ReadJob;

static void run_read(StoreJob *job, StoreReader *reader) {
    ((ReadJob *)job)->read(reader, job->data);
    job_finish(job);
}

bool store_read(Store *store, StoreRead *read, StoreDone *done, void *data) {
    ReadJob job = {{.read = run_read, .done = done, .data = data}, read};
    return job_post(store, &job.job, sizeof job);
}

typedef struct {
    StoreJob job;
    StoreLogin attempt; /* the answers that hold if it is committed */
} LoginJob;

static void read_for_login(StoreWrite *write, Db *db) {
    players_read_for_login(db, *(StoreLogin *)subject_of(write));
}

static void apply_login(StoreWrite *write, WriteBatch *batch) {
    LoginJob *job = (LoginJob *)write;
    const StoreLogin *asked = job->job.subject;
    job->attempt = *asked;
    players_login(batch->db, &job->attempt);
    const StorePlayer *player = &job->attempt.player;
    if (job->attempt.has_merged && !g_str_equal(player->name, asked->player.name)) {
        changes_add_news(batch->changes, &(StoreNews){STORE_NEWS_PLAYER, .player = *player});
    }
}

static void finish_login(StoreWrite *write, const Error *failure) {
    LoginJob *job = (LoginJob *)write;
    if (!failure) {
        *(StoreLogin *)job->job.subject = job->attempt;
    }
    job_finish(&job->job);
}

static void read_login(StoreJob *job, StoreReader *reader) {
    (players_login_read_only(reader->db, job->subject) ? job_write : job_finish)(job);
}

bool store_login(Store *store, StoreLogin *login, StoreDone *done, void *data) {
    StoreWrite write = {apply_login, finish_login, .read_ahead = read_for_login};
    LoginJob job = {.job = {write, read_login, login, done, .data = data}};
    return job_post(store, &job.job, sizeof job);
}

static void apply_devices(StoreWrite *write, WriteBatch *batch) {
    devices_change(batch, subject_of(write));
}

static void finish_devices(StoreWrite *write, const Error *failure) {
    StoreDevicesRequest *request = subject_of(write);
    request->status = failure ? STORE_DEVICES_RETRY : request->status;
    job_finish((StoreJob *)write);
}

static void read_devices(StoreJob *job, StoreReader *reader) {
    (devices_answer_read_only(reader->db, job->subject) ? job_finish : job_write)(job);
}

bool store_manage_devices(Store *store, StoreDevicesRequest *request, StoreDone *done, void *data) {
    StoreJob job = {
        {apply_devices, .finish = finish_devices}, read_devices, request, done, .data = data};
    return job_post(store, &job, sizeof job);
}

static void apply_progress(StoreWrite *write, WriteBatch *batch) {
    progress_save(batch, subject_of(write));
}

static void finish_progress(StoreWrite *write, const Error *failure) {
    ((StoreProgress *)subject_of(write))->failed = failure != NULL;
    job_finish((StoreJob *)write);
}

static void read_progress(StoreJob *job, StoreReader *reader) {
    StoreProgress *progress = job->subject;
    bool has_changed = progress_merge(reader->db, progress);
    progress->failed = !db_check(reader->db, NULL);
    (has_changed ? job_write : job_finish)(job);
}

bool store_merge_progress(Store *store, StoreProgress *progress, StoreDone *done, void *data) {
    StoreJob job = {
        {apply_progress, .finish = finish_progress}, read_progress, progress, done, .data = data};
    return job_post(store, &job, sizeof job);
}

typedef struct {
    StoreJob job;
    BoardBest bests[STORE_BOARDS];
} RunJob;

/* If the reader has no Db, false means that a ranking has to be loaded first. */
static bool rank_results(RunJob *job, StoreReader *reader) {
    StoreSubmission *submission = job->job.subject;
    bool ranked = true;
    for (int i = 0; i < STORE_BOARDS; i++) {
        const BoardBest *own = &job->bests[i];
        StoreBoardResult *result = &submission->results[i];
        ranked &= !own->board ||
                  reader_rank(reader, own->board, own->best, &result->rank, &result->total);
    }
    return ranked;
}

static void load_and_rank(StoreJob *job, StoreReader *reader) {
    AUTO(Error) error = NULL;
    rank_results((RunJob *)job, reader);
    if (!db_check(reader->db, &error)) {
        g_warning("cannot read a board: %s", error->message);
    }
    job_finish(job);
}

static void reset_answers(RunJob *job) {
    StoreSubmission *submission = job->job.subject;
    submission->status = STORE_RETRY;
    submission->stored_bytes = 0;
    submission->results[STORE_EVENT].board[0] = '\0';
    for (int i = 0; i < STORE_BOARDS; i++) {
        StoreBoardResult *result = &submission->results[i];
        result->status = STORE_RETRY;
        result->started_board = false;
        result->rank = result->total = 0;
        job->bests[i] = (BoardBest){0};
    }
}

static void read_for_submission(StoreWrite *write, Db *db) {
    batch_read_for_submission(db, subject_of(write));
}

static void apply_submission(StoreWrite *write, WriteBatch *batch) {
    reset_answers((RunJob *)write);
    batch_submit(batch, subject_of(write), ((RunJob *)write)->bests);
}

static void read_for_draft(StoreWrite *write, Db *db) {
    players_find_owner(db, &((StoreSubmission *)subject_of(write))->key);
}

static void apply_draft(StoreWrite *write, WriteBatch *batch) {
    drafts_save(batch, subject_of(write));
}

static void finish_run(StoreWrite *write, const Error *failure) {
    StoreJob *job = (StoreJob *)write;
    if (failure) {
        reset_answers((RunJob *)job);
    } else if (!rank_results((RunJob *)job, &(StoreReader){.ranks = job->store->ranks})) {
        job->read = load_and_rank;
        g_thread_pool_push(job->store->rank_loading, job, NULL);
        return;
    }
    job_finish(job);
}

static bool post_run(Store *store, StoreWrite write, StoreSubmission *submission, StoreDone *done,
                     void *data) {
    write.finish = finish_run;
    write.uses_reserve = submission->draft != 0;
    RunJob job = {
        .job = {write, NULL, submission, done, data, .bytes = submission->run->bytes->size}};
    reset_answers(&job);
    return job_post(store, &job.job, sizeof job);
}

bool store_submit(Store *store, StoreSubmission *submission, StoreDone *done, void *data) {
    StoreWrite write = {apply_submission, .read_ahead = read_for_submission};
    return post_run(store, write, submission, done, data);
}

bool store_save_draft(Store *store, StoreSubmission *draft, StoreDone *done, void *data) {
    return post_run(store, (StoreWrite){apply_draft, .read_ahead = read_for_draft}, draft, done,
                    data);
}

bool store_write(Store *store, BatchChange *change, void *data, Error **error) {
    return writer_run(store->writer, change, data, error);
}

bool store_serve_levels(Store *store, char **boards, Error **error) {
    return store_write(store, batch_serve_levels, boards, error);
}

bool store_change_event(Store *store, StoreEventChange *change, Error **error) {
    return store_write(store, batch_change_event, change, error);
}

bool store_moderate(Store *store, StoreAct *act, Error **error) {
    return writer_moderate(store->writer, act, error);
}

static bool post_write(Store *store, StoreWrite write, void *subject, StoreDone *done, void *data) {
    return job_post(store, &(StoreJob){write, NULL, subject, done, .data = data}, sizeof(StoreJob));
}

static void apply_event_change(StoreWrite *write, WriteBatch *batch) {
    batch_change_event(batch, subject_of(write), NULL);
}

static void finish_event_change(StoreWrite *write, const Error *failure) {
    ((StoreEventChange *)subject_of(write))->changed &= !failure;
    job_finish((StoreJob *)write);
}

bool store_post_event_change(Store *store, StoreEventChange *change, StoreDone *done, void *data) {
    StoreWrite write = {apply_event_change, finish_event_change, .uses_reserve = true};
    return post_write(store, write, change, done, data);
}

static void apply_report(StoreWrite *write, WriteBatch *batch) {
    StoreNewReport *report = subject_of(write);
    error_clear(&report->error);
    batch_report(batch, report, &report->error);
}

static void finish_report(StoreWrite *write, const Error *failure) {
    StoreNewReport *report = subject_of(write);
    if (failure) {
        error_clear(&report->error);
        error_put(&report->error, ERROR_IO, "%s", failure->message);
    }
    job_finish((StoreJob *)write);
}

bool store_report(Store *store, StoreNewReport *report, StoreDone *done, void *data) {
    return post_write(store, (StoreWrite){apply_report, .finish = finish_report}, report, done,
                      data);
}

static void apply_ban_end(StoreWrite *write, WriteBatch *batch) {
    batch_end_ban(batch, subject_of(write), NULL);
}

static void finish_ban_end(StoreWrite *write, const Error *failure) {
    ((StoreAct *)subject_of(write))->changed &= !failure;
    job_finish((StoreJob *)write);
}

bool store_end_ban(Store *store, StoreAct *act, StoreDone *done, void *data) {
    StoreWrite write = {apply_ban_end, finish_ban_end, .uses_reserve = true};
    return post_write(store, write, act, done, data);
}
