#include "failing_command.h"

#include "files/ghost_file.h"
#include "inspect/input_log.h"
#include "os/file.h"
#include "os/glib_error.h"
#include "os/interrupt.h"

struct FailingCommand {
    GPtrArray *arguments;
    char *folder, *path;
    int status; /* from wait() */
};

/* Unlike run_file_save(), it does not wait for the disk. */
static bool write_run(const char *path, const Clip *clip, Error **error) {
    AUTO(Blob) bytes =
        run_file_form(path) == FORM_LOG ? input_log_write_clip(clip) : ghost_file_encode(clip->run);
    return file_write_unsynced(path, bytes->data, bytes->size, FILE_MODE_PRIVATE, error);
}

static bool run_command(const FailingCommand *command, const Clip *clip, int *status,
                        Error **error) {
    return write_run(command->path, clip, error) &&
           interrupt_run_command((char **)command->arguments->pdata, status, error);
}

static void fill_in_arguments(FailingCommand *command, char **arguments) {
    guint replaced = 0;
    for (char **argument = arguments; *argument; argument++) {
        GString *text = g_string_new(*argument);
        replaced += g_string_replace(text, "{}", command->path, 0);
        g_ptr_array_add(command->arguments, g_string_free(text, FALSE));
    }
    if (replaced == 0) {
        g_ptr_array_add(command->arguments, text_copy(command->path));
    }
    g_ptr_array_add(command->arguments, NULL);
}

static bool check_that_it_fails(FailingCommand *command, const Clip *clip, Error **error) {
    if (!run_command(command, clip, &command->status, error)) {
        return !*error && error_set(error, ERROR_IO, "interrupted before the command first ended");
    }
    return command->status != 0 ||
           error_set(error, ERROR_UNMET,
                     "the command succeeds on the whole run, so there is no failure to keep");
}

FailingCommand *failing_command_new(char **arguments, RunForm form, const Clip *clip,
                                    Error **error) {
    GError *cause = NULL;
    char *folder = g_dir_make_tmp("ghostclimb-XXXXXX", &cause);
    if (!error_from_glib(error, &cause)) {
        return NULL;
    }
    AUTO(FailingCommand) command = memory_new(FailingCommand, 1);
    command->folder = folder;
    command->path = g_build_filename(folder, form == FORM_LOG ? "run.txt" : "run.ghost", NULL);
    command->arguments = g_ptr_array_new_with_free_func(free);
    fill_in_arguments(command, arguments);
    return check_that_it_fails(command, clip, error) ? TAKE(command) : NULL;
}

bool failing_command_fails(const FailingCommand *command, const Clip *clip, Error **error) {
    int status = 0;
    return run_command(command, clip, &status, error) && status == command->status;
}

void failing_command_free(FailingCommand *command) {
    file_remove_tree(command->folder);
    free(command->path);
    free(command->folder);
    g_ptr_array_unref(command->arguments);
    free(command);
}
