/* Temporary folders, with a space and a non-ASCII letter in their path as a home folder may have.
 */
#pragma once

/* Returns the path of a new, empty folder. */
char *scratch_new(void);
/* Removes the folder with all in it, and frees the path. */
void scratch_free(char *folder);
