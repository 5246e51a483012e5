/* A board's rows, as every page gives them. */
#include "web/pages/page.h"

json_t *row_to_json(const StoreRow *row) {
    char id[RUN_ID_TEXT_SIZE];
    json_t *object = json_object();
    json_object_set_new_nocheck(object, "rank", row->rank ? json_integer(row->rank) : json_null());
    json_object_set_new_nocheck(object, "name", json_string(row->player));
    json_object_set_new_nocheck(object, "height", json_integer(row->result.height_px));
    json_object_set_new_nocheck(object, "ticks", json_integer(row->result.ticks));
    json_object_set_new_nocheck(object, "run", json_string_nocheck(run_id_format(id, &row->run)));
    json_object_set_new_nocheck(object, "live", json_boolean(row->live));
    json_object_set_new_nocheck(object, "origin",
                                json_string_nocheck(run_origin_names[row->origin]));
    json_object_set_new_nocheck(object, "stored_at", json_integer(row->stored_at));
    return object;
}

json_t *rows_to_json(const GArray *rows, guint first, guint count, const PageRequest *request) {
    json_t *list = json_array();
    for (guint i = first; i < rows->len && i - first < count; i++) {
        const StoreRow *row = &g_array_index(rows, StoreRow, i);
        json_t *object = row_to_json(row);
        if (request) {
            json_object_set_new(object, "board", course_to_json(request, row->board));
        }
        json_array_append_new(list, object);
    }
    return list;
}
