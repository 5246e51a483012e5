#include "store/tower_names.h"

#include "base/number.h"
#include "files/course_open.h"
#include "os/unicode.h"
#include "store/jobs/jobs.h"
#include "store/read/reader_private.h"

#include <string.h>

TowerName store_tower_name(StoreReader *reader, const char *board) {
    AUTO_CLEAR(DbQuery) query =
        db_query(reader->db,
                 "SELECT coalesce((SELECT word FROM boards WHERE name = ?1), ''), "
                 "coalesce((SELECT title FROM event_courses JOIN events ON id = event "
                 "WHERE course = ?1 AND kind IN (?2, ?3) ORDER BY event LIMIT 1), ''), "
                 "(SELECT max(by_word) FROM event_courses JOIN events ON id = event "
                 "WHERE course = ?1 AND (NOT secret OR EXISTS (SELECT 1 FROM boards WHERE "
                 "boards.name = board)))",
                 DB_ARGS(db_text(board), db_int(EVENT_KIND_DAILY), db_int(EVENT_KIND_WEEK)));
    TowerName name = {0};
    if (query_next(&query)) {
        text_store(name.word, sizeof name.word, query_text(&query, 0));
        text_store(name.event, sizeof name.event, query_text(&query, 1));
        if (!*name.word && *query_text(&query, 2)) {
            tower_word_of(query_text(&query, 2), name.word);
        }
    }
    return name;
}

bool tower_word_of(const char *course, char word[NAME_SIZE]) {
    CourseSpec spec;
    if (!course_spec_parse(&spec, course, unicode_fold, NULL) || spec.kind != SPEC_CLIMB) {
        return false;
    }
    const char *seed = strchr(course, ':') + 1;
    AUTO_FREE char *typed = g_strndup(seed, strcspn(seed, "@"));
    AUTO_FREE char *folded = unicode_fold(typed);
    return !number_parse(typed, 0, UINT64_MAX, &(uint64_t){0}) && names_check(folded, word, NULL);
}

typedef struct {
    StoreWrite write;
    char board[COURSE_NAME_SIZE];
    char word[NAME_SIZE];
} WordWrite;

static void apply_word(StoreWrite *write, WriteBatch *batch) {
    const WordWrite *told = (WordWrite *)write;
    db_run(batch->db, "UPDATE boards SET word = ? WHERE name = ? AND word IS NULL",
           DB_ARGS(db_text(told->word), db_text(told->board)));
}

static void finish_word(StoreWrite *write, const Error *failure G_GNUC_UNUSED) {
    g_free(write);
}

void store_keep_tower_word(Store *store, const char *course) {
    WordWrite told = {.write = {apply_word, .finish = finish_word}};
    AUTO(Course) tower =
        tower_word_of(course, told.word) ? course_open(course, NULL, NULL, NULL) : NULL;
    if (tower) {
        g_strlcpy(told.board, tower->id, sizeof told.board);
        writer_post(store->writer, g_memdup2(&told, sizeof told));
    }
}
