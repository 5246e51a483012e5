#include "store/tower_names.h"

#include "base/number.h"
#include "os/unicode.h"
#include "store/reader_private.h"

#include <string.h>

TowerName store_tower_name(StoreReader *reader, const char *board) {
    AUTO_CLEAR(DbQuery) query =
        db_query(reader->db,
                 "SELECT coalesce((SELECT word FROM boards WHERE name = ?1), ''), "
                 "coalesce((SELECT title FROM event_courses JOIN events ON id = event "
                 "WHERE course = ?1 AND kind IN (?2, ?3)), ''), "
                 "(SELECT max(by_word) FROM event_courses JOIN events ON id = event "
                 "WHERE course = ?1 AND (secret = 0 OR board IN (SELECT name FROM boards)))",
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
