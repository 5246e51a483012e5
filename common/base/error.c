#include "base/error.h"

static Error *error_take_message(ErrorCode code, char *message) {
    return memory_copy(&(Error){code, message}, sizeof(Error));
}

Error *error_new(ErrorCode code, const char *format, ...) {
    return error_take_message(code, TEXT_FORMAT_ARGUMENTS(format));
}

void error_free(Error *error) {
    free(error->message);
    free(error);
}

void error_pass(Error **error, Error *cause) {
    if (error && !*error) {
        *error = cause;
    } else {
        error_clear(&cause);
    }
}

void error_put(Error **error, ErrorCode code, const char *format, ...) {
    if (error) {
        error_pass(error, error_take_message(code, TEXT_FORMAT_ARGUMENTS(format)));
    }
}

void error_prefix(Error **error, const char *format, ...) {
    if (error && *error) {
        AUTO_FREE char *prefix = TEXT_FORMAT_ARGUMENTS(format);
        AUTO_FREE char *message = (*error)->message;
        (*error)->message = text_format("%s%s", prefix, message);
    }
}

void error_clear(Error **error) {
    if (error) {
        RELEASE(*error, error_free);
    }
}

const char *error_reason(const Error *error) {
    static const char *const reasons[] = {
        [ERROR_USAGE] = "usage",
        [ERROR_IO] = "unreadable",
        [ERROR_NETWORK] = "unreachable",
        [ERROR_NOT_FOUND] = "not_found",
        [ERROR_REFUSED] = "refused",
        [ERROR_EMPTY] = "empty",
        [ERROR_TRUNCATED] = "truncated",
        [ERROR_DAMAGED] = "damaged",
        [ERROR_MALFORMED] = "malformed",
        [ERROR_TOO_LARGE] = "too_large",
        [ERROR_NEWER_VERSION] = "newer_version",
        [ERROR_DESYNC] = "desync",
        [ERROR_FALSE_CLAIM] = "false_claim",
        [ERROR_UNMET] = "unmet_expectation",
        [ERROR_INVARIANT] = "broken_invariant",
    };
    return reasons[error->code];
}

int error_exit_status(const Error *error) {
    return error->code <= ERROR_NETWORK ? 2 : 1;
}
