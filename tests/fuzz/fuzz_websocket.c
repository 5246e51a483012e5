/* The WebSocket server, over a socket pair. The first byte says whether the client logs in first.
 * The rest is steps: a pause of up to 2.55 s, then bytes to write, after their length. */
#include "../websocket/socket_rig.h"
#include "base/bytes.h"
#include "fuzz.h"
#include "os/socket.h"

#include <assert.h>

enum {
    MAX_STEPS = 64
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    void *state = NULL;
    socket_rig_setup(&state);
    SocketRig *rig = state;
    ByteReader reader = bytes_reader(data, size);
    bool logs_in = bytes_read_uint(&reader, 1) % 4 != 0;
    RigClient *client = (logs_in ? socket_rig_join : socket_rig_dial)(rig, "192.0.2.1");
    for (int step = 0; step < MAX_STEPS && !reader.failed; step++) {
        rig->now_ms += 10 * (int64_t)bytes_read_uint(&reader, 1);
        size_t length = 0;
        const uint8_t *bytes = bytes_read_blob(&reader, 4 * PROTO_MAX_MESSAGE, &length);
        if (bytes) {
            socket_write(client->stream.socket, bytes, length, &length);
        }
        socket_rig_settle(rig);
        assert(ws_server_stats(rig->server).memory <= 2 * PROTO_MAX_MESSAGE);
    }

    /* Whatever it sent, a client that falls silent is soon gone, and leaves nothing behind. */
    client->is_deaf = true;
    for (int i = 0; i < 3; i++) {
        rig->now_ms += NET_LOGIN_MS;
        socket_rig_settle(rig);
    }
    NetServerStats stats = ws_server_stats(rig->server);
    assert(stats.peers == 0 && stats.memory == 0);
    assert(rig->joined == logs_in && rig->left == rig->joined);
    socket_rig_teardown(&state);
    return 0;
}
