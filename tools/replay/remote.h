/* A server, for the subcommands that talk to one: one request at a time, and it waits. */
#pragma once

#include "command.h"
#include "proto/session.h"

/* Zeroed, and then filled by the options below. */
typedef struct {
    char *server, *profile, *name, *invite;
} RemoteOptions;

#define REMOTE_PROFILE_OPTION(options)                                                             \
    TEXT_OPTION("profile", 0, &(options).profile,                                                  \
                "The folder with your identity (default: the game's)", "DIR")
#define REMOTE_SERVER_OPTION(options)                                                              \
    TEXT_OPTION("server", 0, &(options).server,                                                    \
                "The server; add #FINGERPRINT to insist on its key", "HOST[:PORT]"),               \
        TEXT_OPTION("invite", 0, &(options).invite,                                                \
                    "Your invitation, the first time on a private server", "CODE")

void remote_options_clear(RemoteOptions *options);
DEFINE_AUTO_CLEAR(RemoteOptions, remote_options_clear)

typedef struct Remote Remote;

/* Connects, pins the server's key on first use, and logs in. */
Remote *remote_open(const RemoteOptions *options, Error **error);

/* Gets each answer to a request, and returns true for the last. */
typedef bool RemoteReader(void *context, const Message *answer, Blob *blob);

/* A failure that the server reports is an error too. */
bool remote_ask(Remote *remote, Message request, RemoteReader *read, void *context, Error **error);
bool remote_submit(Remote *remote, const Run *run, Verdict *verdict, Error **error);

void remote_close(Remote *remote);
DEFINE_AUTO(Remote, remote_close)
