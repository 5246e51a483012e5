#include "remote.h"

#include "net/connect.h"
#include "net/profile_folder.h"
#include "os/clock.h"

#include <string.h>

enum {
    PATIENCE_MS = 60000 /* with a server that stays connected and says nothing */
};

struct Remote {
    char *address;
    NetClient *client;
    Session *session;
    int64_t progress_ms;

    /* The request under way. */
    uint32_t request;
    RemoteReader *read;
    void *context;
    bool answered;
    Error *error;
};

void remote_options_clear(RemoteOptions *options) {
    g_free(options->server);
    g_free(options->profile);
    g_free(options->name);
    g_free(options->invite);
}

static void take_answer(void *context, const Message *message, Blob *blob) {
    Remote *remote = context;
    if (remote->answered) {
        return;
    }
    bool is_answer = message->request == remote->request || message->type == MSG_WELCOME;
    if (message->type == MSG_GOODBYE || (is_answer && message->type == MSG_FAILURE)) {
        const Failure *failure = &message->failure;
        error_put(&remote->error, failure->retry ? ERROR_NETWORK : ERROR_REFUSED, "%s says: %s%s",
                  remote->address, failure->why.detail,
                  strcmp(failure->why.detail, INVITE_NEEDED) == 0 ? "; give it with --invite CODE"
                                                                  : "");
        remote->answered = true;
    } else if (is_answer) {
        remote->answered = remote->read(remote->context, message, blob);
    }
}

static bool receive(void *context, const uint8_t *data, size_t size) {
    Remote *remote = context;
    remote->progress_ms = clock_now_ms();
    return remote->session && session_receive(remote->session, data, size);
}

static NetClientState exchange(Remote *remote) {
    net_client_flush(remote->client);
    GPollFD socket = {.fd = net_client_socket(remote->client), .events = G_IO_IN};
    g_poll(&socket, 1, net_client_wait_ms(remote->client));
    return net_client_receive(remote->client, clock_now_ms());
}

static bool await(Remote *remote, uint32_t request, RemoteReader *read, void *context,
                  Error **error) {
    remote->request = request;
    remote->read = read;
    remote->context = context;
    remote->answered = false;
    remote->progress_ms = clock_now_ms();
    while (!remote->answered) {
        session_update(remote->session, clock_now_ms());
        if (session_is_uploading(remote->session)) {
            remote->progress_ms = clock_now_ms();
        }
        if (exchange(remote) != NET_OPEN && !remote->answered) {
            return error_set(error, ERROR_NETWORK, "%s %s", remote->address,
                             net_client_problem(remote->client));
        }
        if (clock_now_ms() - remote->progress_ms > PATIENCE_MS) {
            return error_set(error, ERROR_NETWORK, "%s has not answered for a minute",
                             remote->address);
        }
    }
    bool failed = remote->error != NULL;
    error_pass(error, TAKE(remote->error));
    return !failed;
}

static bool read_welcome(G_GNUC_UNUSED void *context, const Message *answer,
                         G_GNUC_UNUSED Blob *blob) {
    if (answer->type == MSG_WELCOME && answer->welcome.named.why.reason[0]) {
        cli_say("%s; you are %s", answer->welcome.named.why.detail, answer->welcome.named.name);
    }
    return answer->type == MSG_WELCOME;
}

static bool check_options(const RemoteOptions *options, ServerName *name, Error **error) {
    if (!options->server) {
        return error_set(error, ERROR_USAGE, "expected --server HOST:PORT");
    }
    if (options->name && strlen(options->name) >= PROTO_NAME_SIZE) {
        return error_set(error, ERROR_USAGE, "that name is too long");
    }
    return server_name_parse(name, options->server, error);
}

Remote *remote_open(const RemoteOptions *options, Error **error) {
    ServerName name;
    Hello hello = {0};
    if (!check_options(options, &name, error) ||
        (options->invite && !invite_parse(hello.invite, options->invite, error))) {
        return NULL;
    }
    AUTO_FREE char *folder = profile_folder_path(options->profile);
    AUTO(Remote) remote = g_new0(Remote, 1);
    remote->address = server_name_format(&name);
    ConnectConfig config = {
        .profile = folder, .name = name, .context = remote, .received = receive};
    remote->client = net_connect(&config, error).client;
    if (!remote->client) {
        return NULL;
    }
    MESSAGE_SET_TEXT(hello.name, options->name ? options->name : "");
    remote->session = session_new(net_client_link(remote->client),
                                  (SessionListener){remote, take_answer}, &hello);
    return await(remote, 1, read_welcome, NULL, error) ? TAKE(remote) : NULL;
}

bool remote_ask(Remote *remote, Message request, RemoteReader *read, void *context, Error **error) {
    return await(remote, session_ask(remote->session, request), read, context, error);
}

static bool read_verdict(void *verdict, const Message *answer, G_GNUC_UNUSED Blob *blob) {
    if (answer->type == MSG_VERDICT) {
        *(Verdict *)verdict = answer->verdict;
    }
    return answer->type == MSG_VERDICT;
}

bool remote_submit(Remote *remote, const Run *run, Verdict *verdict, Error **error) {
    return await(remote, session_submit(remote->session, run->bytes), read_verdict, verdict, error);
}

void remote_close(Remote *remote) {
    RELEASE(remote->session, session_free);
    RELEASE(remote->client, net_client_free);
    error_clear(&remote->error);
    g_free(remote->address);
    g_free(remote);
}
