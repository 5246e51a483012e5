#include "base/error.h"

GQuark error_domain(void) {
    return g_quark_from_static_string("ghostclimb");
}

ErrorCode error_code(const GError *error) {
    return error->domain == GHOSTCLIMB_ERROR ? (ErrorCode)error->code : ERROR_IO;
}

const char *error_reason(const GError *error) {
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
    return reasons[error_code(error)];
}

int error_exit_status(const GError *error) {
    return error_code(error) <= ERROR_NETWORK ? 2 : 1;
}
