/* What needs Unicode's tables, which a browser has its own copy of. */
#pragma once

/* Valid UTF-8, case-folded and then in the normal form NFKC. Free with free(). */
char *unicode_fold(const char *text);
