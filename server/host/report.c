#include "host/report.h"

enum {
    MAX_LISTED = 12 /* of one kind, so that the answer fits its packet */
};

void report_add_list(GString *report, const char *label, const TextList *list,
                     const char *separator) {
    for (size_t i = 0; i < MIN(list->count, MAX_LISTED); i++) {
        g_string_append_printf(report, "%s%s", i == 0 ? label : separator, list->items[i]);
    }
    if (list->count > MAX_LISTED) {
        g_string_append_printf(report, "%sand %zu more", separator, list->count - MAX_LISTED);
    }
}

/* Those of `catalog` that `other` has not, or has with another map. `changed` may be NULL. */
static void compare_levels(const Catalog *catalog, const Catalog *other, TextList *missing,
                           TextList *changed) {
    const CatalogLevel *level;
    for (size_t i = 0; (level = catalog_at(catalog, i)); i++) {
        AUTO_FREE char *name = g_strconcat("level:", level->course->record.level_name, NULL);
        if (!catalog_find_text(other, name)) {
            text_list_add(missing, "%s", name);
        } else if (changed && !catalog_find_text(other, level->course->id)) {
            text_list_add(changed, "%s", name);
        }
    }
}

void report_add_level_changes(GString *report, const Catalog *old, const Catalog *fresh) {
    AUTO_CLEAR(TextList) added = {0};
    AUTO_CLEAR(TextList) changed = {0};
    AUTO_CLEAR(TextList) removed = {0};
    compare_levels(fresh, old, &added, &changed);
    compare_levels(old, fresh, &removed, NULL);
    report_add_list(report, "\nadded: ", &added, ", ");
    report_add_list(report, "\nchanged, so on a board of its own: ", &changed, ", ");
    report_add_list(report, "\nremoved: ", &removed, ", ");
}

void report_add_overruled_levels(GString *report, const Catalog *folder, const Catalog *served) {
    AUTO_CLEAR(TextList) overruled = {0};
    compare_levels(folder, served, &overruled, &overruled);
    report_add_list(report, "\nleft as another server set it: ", &overruled, ", ");
}

void report_log(const GString *report) {
    g_autoptr(GString) line = g_string_new(report->str);
    g_string_replace(line, "\n", "; ", 0);
    g_message("%s", line->str);
}
