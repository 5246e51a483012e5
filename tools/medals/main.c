/* Plays the medal runs of the built-in levels, and saves them for the build to embed. */

#include "bot/bot_medals.h"
#include "levels/builtin.h"
#include "os/cli.h"
#include "os/file.h"

#include <limits.h>
#include <stdio.h>

static bool save(const Run *run, Medal medal, const char *folder, Error **error) {
    AUTO_FREE char *name = bot_medals_file_name(run->course, medal);
    AUTO_FREE char *path = g_build_filename(folder, name, NULL);
    char time[RESULT_TEXT_SIZE];
    printf("%-24s %s\n", name, result_format_time(time, run->content.claim.ticks));
    return file_write(path, run->bytes->data, run->bytes->size, FILE_MODE_SHARED, error);
}

static bool make_medals(const char *name, const char *folder, Error **error) {
    AUTO(Course) course = course_new_builtin(name);
    if (!course) {
        return error_set(error, ERROR_NOT_FOUND, "there is no built-in level '%s'", name);
    }
    Run *runs[MEDAL_COUNT];
    bool ok = bot_medals_make(course, runs) ||
              error_set(error, ERROR_NOT_FOUND, "no route through level:%s was found", name);
    for (Medal medal = 0; medal < MEDAL_COUNT; medal++) {
        ok = ok && save(runs[medal], medal, folder, error);
        run_unref(runs[medal]);
    }
    return ok;
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const CliUsage usage = {"make-medals",
                            "FOLDER [LEVEL...]",
                            "Saves the medal runs of the built-in levels, or of those named.",
                            "  make-medals common/bot/medals",
                            1,
                            INT_MAX};
    AUTO(Error) error = NULL;
    g_auto(GStrv) operands = cli_parse(&usage, NULL, argv, &error);
    for (size_t i = 1; !error && operands[i]; i++) {
        make_medals(operands[i], operands[0], &error);
    }
    for (size_t i = 0; !error && !operands[1] && level_builtin_at(i); i++) {
        make_medals(level_builtin_at(i)->name, operands[0], &error);
    }
    return error ? cli_fail(error) : 0;
}
