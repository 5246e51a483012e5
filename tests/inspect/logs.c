#include "logs.h"

#include <string.h>

Clip *logs_try(const char *text, Expectations *expectations, Error **error) {
    return input_log_read_clip(text, strlen(text), (LogSource){"log", NULL, expectations}, error);
}

Run *logs_read(const char *text) {
    AUTO(Error) error = NULL;
    Run *run = input_log_read(text, strlen(text), (LogSource){.name = "log"}, &error);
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
