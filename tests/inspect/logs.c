#include "logs.h"

#include <string.h>

Run *logs_try(const char *text, Expectations *expectations, Error **error) {
    return input_log_read(text, strlen(text), (LogSource){"log", NULL, expectations}, error);
}

Run *logs_read(const char *text) {
    AUTO(Error) error = NULL;
    Run *run = logs_try(text, NULL, &error);
    assert_no_error(error);
    return run;
}

Moment logs_last_moment(const Run *run) {
    Moments moments;
    moments_start(&moments, run, true);
    while (moments_next(&moments)) {
    }
    return moments.now;
}
