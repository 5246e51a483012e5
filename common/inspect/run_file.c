#include "inspect/run_file.h"

#include "files/ghost_file.h"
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

Blob *run_file_read(const char *path, Error **error) {
    return file_read(path, INPUT_LOG_MAX_SIZE, error);
}

Run *run_file_parse(Blob *bytes, const char *path, Expectations *expectations, Error **error) {
    if (bytes->size == 0 || ghost_file_sniff(bytes->data, bytes->size)) {
        Run *run = ghost_file_decode(bytes->data, bytes->size, error);
        error_prefix(error, "%s: ", run_file_name(path));
        return run;
    }
    AUTO_FREE char *folder = g_path_get_dirname(path);
    LogSource source = {run_file_name(path), folder, expectations};
    return input_log_read(bytes->data, bytes->size, source, error);
}

Run *run_file_load(const char *path, Error **error) {
    AUTO(Blob) bytes = run_file_read(path, error);
    return bytes ? run_file_parse(bytes, path, NULL, error) : NULL;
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

bool run_file_save(const Run *run, const char *path, Error **error) {
    if (run_file_form(path) != FORM_LOG) {
        return run_file_check_ending(path, error) && ghost_file_save(run, path, error);
    }
    AUTO(Blob) log = input_log_write(run);
    if (!is_standard_stream(path)) {
        return file_write(path, log->data, log->size, FILE_MODE_SHARED, error);
    }
    return fwrite(log->data, 1, log->size, stdout) == log->size ||
           error_set(error, ERROR_IO, "cannot write to standard output");
}
