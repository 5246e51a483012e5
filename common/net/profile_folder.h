/* The folder where the game and the command line keep who the player is and whom they trust.
 *
 *   identity.key    the player's secret, mode 0600
 *   known_servers   the key that each server showed first
 *
 * These calls use the disk. Any thread or process may make them at once. */
#pragma once

#include "net/address.h"

/* The folder that --profile named, or with NULL the default one, under the user's data folder. It
 * touches no disk. Free with g_free(). */
char *profile_folder_path(const char *option);

/* Makes the folder and the key on first use. */
bool profile_folder_identity(const char *folder, Identity *identity, Error **error);

/* Writes the identity to a private file, to be carried to another machine. */
bool profile_folder_export(const char *folder, const char *path, Error **error);
/* Takes on an exported identity. The one that it replaces is kept beside it, under another name. */
bool profile_folder_import(const char *folder, const char *path, Error **error);

/* Gives a name that has no fingerprint the one that is pinned for it, if any is. */
bool profile_folder_find_pin(const char *folder, ServerName *server, Error **error);
/* From now on, that server must show this key. */
bool profile_folder_pin(const char *folder, const ServerName *server,
                        const Fingerprint *fingerprint, Error **error);
