#include "inspect/run_file.h"

#include "files/ghost_file.h"
#include "inspect/clip.h"
#include "inspect/input_log.h"
#include "os/file.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

static bool is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *run_file_name(const char *path) {
    return is_standard_stream(path) ? "standard input" : path;
}

Clip *run_file_parse_clip(Blob *bytes, const char *path, Expectations *expectations,
                          Error **error) {
    if (bytes->size == 0 || ghost_file_sniff(bytes->data, bytes->size)) {
        AUTO(Run) run = ghost_file_decode(bytes->data, bytes->size, error);
        error_prefix(error, "%s: ", run_file_name(path));
        return run ? clip_of_run(run) : NULL;
    }
    AUTO_FREE char *folder = g_path_get_dirname(path);
    LogSource source = {run_file_name(path), folder, expectations};
    return input_log_read_clip(bytes->data, bytes->size, source, error);
}

Clip *run_file_load_clip(const char *path, Expectations *expectations, Error **error) {
    AUTO(Blob) bytes = file_read(path, INPUT_LOG_MAX_SIZE, error);
    return bytes ? run_file_parse_clip(bytes, path, expectations, error) : NULL;
}

Run *run_file_load(const char *path, Error **error) {
    AUTO(Clip) clip = run_file_load_clip(path, NULL, error);
    return clip ? clip_run(clip, run_file_name(path), error) : NULL;
}

RunForm run_file_form(const char *path) {
    if (is_standard_stream(path) || file_has_ending(path, ".txt")) {
        return FORM_LOG;
    }
    return file_has_ending(path, ".ghost") ? FORM_GHOST : FORM_UNKNOWN;
}

bool run_file_check_ending(const char *path, Error **error) {
    return run_file_form(path) != FORM_UNKNOWN ||
           error_set(error, ERROR_USAGE, "%s: expected a name that ends in .ghost or .txt", path);
}

static bool save_log(const Blob *log, const char *path, Error **error) {
    if (!is_standard_stream(path)) {
        return file_write(path, log->data, log->size, FILE_MODE_SHARED, error);
    }
    return fwrite(log->data, 1, log->size, stdout) == log->size ||
           error_set(error, ERROR_IO, "cannot write to standard output");
}

bool run_file_save(const Run *run, const char *path, Error **error) {
    if (run_file_form(path) != FORM_LOG) {
        return run_file_check_ending(path, error) && ghost_file_save(run, path, error);
    }
    AUTO(Blob) log = input_log_write(run);
    return save_log(log, path, error);
}

bool run_file_save_clip(const Clip *clip, const char *path, Error **error) {
    if (run_file_form(path) != FORM_LOG) {
        AUTO(Run) run = clip_run(clip, path, error);
        return run && run_file_save(run, path, error);
    }
    AUTO(Blob) log = input_log_write_clip(clip);
    return save_log(log, path, error);
}
