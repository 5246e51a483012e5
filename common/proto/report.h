/* What a player can tell the moderators. It has no free text, so it cannot carry abuse. */
#pragma once

#include "proto/bounds.h"
#include "proto/ids.h"

/* These values are sent and stored. */
typedef enum {
    REPORT_NAME,
    REPORT_PROGRAM, /* the run was not played by hand */
    REPORT_COPIED,  /* the run is somebody else's */
    REPORT_REASON_COUNT
} ReportReason;

typedef struct {
    ReportReason reason;
    char name[PROTO_NAME_SIZE]; /* of REPORT_NAME */
    RunId run;                  /* of the others */
} Report;
