/* QR codes, by which a phone opens a link. Any thread. */
#pragma once

#include "base/blob.h"

#include <stdio.h>

/* A square, row by row, with a byte for each module: 1 if it is dark. It has the light margin that
 * scanners need. NULL if the text is too long. */
Blob *qr_code_encode(const char *text);

/* Prints a link and its code. On a terminal the code has colours of its own, so that it scans
 * whatever the terminal's are. */
void qr_code_print_link(FILE *stream, const char *link);
