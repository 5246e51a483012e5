#include "platform/machine.h"

#include "base/array.h"
#include "desktop/platform/desktop.h"
#include "desktop/platform/network.h"
#include "net/address.h"
#include "os/unicode.h"
#include "qr/qr_code.h"

enum {
    FIRST_IP = 0x0a000001, /* only ever numbers: nothing here has a socket */
    NEXT_NETWORK = 0x10000
};

struct MachineJob {
    BackgroundJob job;
    Blob *input;
    TaskId task;
    int64_t due_us;
};

/* The network. */

static void disconnect(void *context) {
    Machine *machine = context;
    event_queue_begin_link(machine->events);
    if (machine->link) {
        fake_link_close(machine->link);
        if (machine->link->weather != &machine->weather) {
            fake_link_step_server(machine->link);
            core_server_stop(&machine->solo->server);
        }
        machine->link = NULL;
    }
}

/* As on the desktop, the solo server lasts as long as the game's link to it. */
static void aim_at_solo_server(Machine *machine, FakeLink *link, bool hosting) {
    static const LinkWeather loopback;
    char address[NET_ADDRESS_TEXT_SIZE];
    net_address_format(address, (NetAddress){machine->ip, PROTO_DEFAULT_PORT});
    WorldServer *solo = machine->solo ? machine->solo : world_add_server(machine->world, "");
    text_store(solo->address, sizeof solo->address, hosting ? address : "");
    solo->server.local_site = solo->server.remote_site =
        (SiteAddress){.port = hosting ? PROTO_DEFAULT_PORT : 0};
    text_store(solo->server.local_site.host, strcspn(address, ":") + 1, hosting ? address : "");
    solo->server.settings->is_solo = true;
    if (!machine->lacks_solo_server) {
        core_server_start(&solo->server);
    }
    link->server = machine->solo = solo;
    link->weather = &loopback;
    link->from = ip_address_from_v4(NET_IP_LOOPBACK);
    link->share_address = hosting ? solo->address : NULL;
    text_store(link->address, sizeof link->address, "the game's own server");
}

static void aim_at_remote_server(Machine *machine, FakeLink *link, const ServerChoice *choice) {
    const char *known = g_hash_table_lookup(machine->known_keys, choice->address);
    link->server = world_find_server(machine->world, choice->address);
    link->weather = &machine->weather;
    link->from = ip_address_from_v4(machine->ip);
    text_store(link->address, sizeof link->address, choice->address);
    text_store(link->expected_key, sizeof link->expected_key,
               choice->key[0] || !known ? choice->key : known);
}

static void connect_to(void *context, const ServerChoice *choice) {
    Machine *machine = context;
    disconnect(machine);
    FakeLink link = {machine->world, .player = machine->identity, .events = machine->events};
    if (choice->address[0]) {
        aim_at_remote_server(machine, &link, choice);
    } else {
        aim_at_solo_server(machine, &link, choice->hosting);
    }
    machine->link = fake_link_start(link);
}

static void remember_key(Machine *machine, const FakeLink *link) {
    if (fake_link_is_open(link) && link->weather == &machine->weather) {
        g_hash_table_insert(machine->known_keys, text_copy(link->address),
                            text_copy(link->server->key));
    }
}

static void send_message(void *machine, const uint8_t *data, size_t size) {
    fake_link_send(((Machine *)machine)->link, data, size);
}

static size_t backlog(void *machine) {
    return ((Machine *)machine)->link->up.bytes;
}

static unsigned round_trip_ms(void *machine) {
    return fake_link_round_trip_ms(((Machine *)machine)->link);
}

void machine_set_weather(Machine *machine, Weather weather) {
    machine->weather = (LinkWeather){weather, weather};
}

void machine_start_outage(Machine *machine, int64_t ms) {
    LinkWeather *weather = &machine->weather;
    int64_t now_ms = machine->world->clock.steady_ms;
    weather->up.outage_from_ms = weather->down.outage_from_ms = now_ms;
    weather->up.outage_until_ms = weather->down.outage_until_ms = now_ms + ms;
}

void machine_change_address(Machine *machine) {
    machine->ip += NEXT_NETWORK;
    fake_link_break(machine->link);
}

/* The rest of GamePlatform. */

static const PlatformEvent *next_event(void *machine) {
    return event_queue_next(((Machine *)machine)->events);
}

static int64_t monotonic_us(void *machine) {
    return ((Machine *)machine)->now_us;
}

static int64_t unix_time_s(void *machine) {
    return clock_unix_seconds(((Machine *)machine)->world->clock);
}

static int32_t utc_offset_s(G_GNUC_UNUSED void *machine, G_GNUC_UNUSED int64_t time_s) {
    return 0;
}

static void fill_random(void *machine, void *buffer, size_t size) {
    world_fill_random(((Machine *)machine)->world, buffer, size);
}

static TaskId start_job(void *context, BackgroundJob job, Blob *input) {
    Machine *machine = context;
    int64_t start_us = arrlenu(machine->jobs) ? arrlast(machine->jobs).due_us : machine->now_us;
    MachineJob queued = {job, blob_ref(input), event_queue_begin_task(machine->events),
                         start_us + MACHINE_JOB_US};
    arrput(machine->jobs, queued);
    return queued.task;
}

/* A job uses nothing but its input, and bots are slow, so each is done once in a test program. */
static Blob *output_of(const MachineJob *job) {
    static struct {
        MachineJob job;
        Blob *output;
    } * done;
    for (size_t i = 0; i < arrlenu(done); i++) {
        if (done[i].job.job == job->job && blob_equal(done[i].job.input, job->input)) {
            return blob_ref(done[i].output);
        }
    }
    arrput(done, ((typeof(*done)){*job, job->job(job->input)}));
    blob_ref(job->input);
    return blob_ref(arrlast(done).output);
}

static void finish_due_jobs(Machine *machine) {
    while (arrlenu(machine->jobs) > 0 && machine->jobs[0].due_us <= machine->now_us) {
        MachineJob due = machine->jobs[0];
        arrdel(machine->jobs, 0);
        event_queue_push(machine->events,
                         (PlatformEvent){PLATFORM_DONE, due.task, .blob = output_of(&due)});
        blob_unref(due.input);
    }
}

static TaskId answer(const Machine *machine, PlatformEvent done) {
    done.kind = PLATFORM_DONE;
    done.task = event_queue_begin_task(machine->events);
    event_queue_push(machine->events, done);
    return done.task;
}

/* Files that a player names are a test's own, in a real folder. */
static TaskId open_run(void *machine, const char *path) {
    PlatformEvent done = {0};
    done.run = desktop_load_run(path, &done.error);
    return answer(machine, done);
}

static TaskId export_identity(void *context, const char *path) {
    const Machine *machine = context;
    g_hash_table_insert(machine->world->key_files, text_copy(path),
                        memory_copy(&machine->identity, sizeof machine->identity));
    return answer(machine, (PlatformEvent){.text = text_copy(path)});
}

static TaskId import_identity(void *context, const char *path) {
    Machine *machine = context;
    const PlayerKey *key = g_hash_table_lookup(machine->world->key_files, path);
    if (!key) {
        return answer(machine,
                      (PlatformEvent){.error = error_new(ERROR_IO, "there is no %s", path)});
    }
    machine->identity = *key;
    return answer(machine, (PlatformEvent){.text = text_copy(path)});
}

static void copy_text(void *context, const char *text) {
    Machine *machine = context;
    text_store(machine->clipboard, sizeof machine->clipboard, text);
}

/* A game's life. */

GamePlatform *machine_open(Machine *machine, void (*play_frame)(void *game), void *game) {
    assert_null(machine->events);
    machine->play_frame = play_frame;
    machine->game = game;
    machine->events = event_queue_new(NULL);
    machine->platform = (GamePlatform){.network = {.context = machine,
                                                   .parse_server = desktop_parse_server,
                                                   .connect = connect_to,
                                                   .disconnect = disconnect,
                                                   .link = {machine, send_message, backlog},
                                                   .round_trip_ms = round_trip_ms},
                                       .storage = fake_disk_open(&machine->disk, machine->events),
                                       .context = machine,
                                       .next_event = next_event,
                                       .monotonic_us = monotonic_us,
                                       .unix_time_s = unix_time_s,
                                       .utc_offset_s = utc_offset_s,
                                       .fill_random = fill_random,
                                       .fold_word = unicode_fold,
                                       .copy_text = copy_text,
                                       .encode_qr_code = qr_code_encode,
                                       .start_job = start_job,
                                       .open_run = open_run,
                                       .export_identity = export_identity,
                                       .import_identity = import_identity};
    if (machine->lacks_network) {
        machine->platform.network = (PlatformNetwork){0};
    }
    machine->platform.device_kind = machine->kind;
    machine->platform.storage.may_be_cleared = machine->kind >= DEVICE_KIND_BROWSER;
    return &machine->platform;
}

void machine_step(Machine *machine, int64_t us) {
    machine->now_us += us * machine->clock_percent / 100;
    if (!machine->events) {
        return;
    }
    FakeLink *link = machine->link;
    if (link) {
        bool was_open = fake_link_is_open(link);
        fake_link_step_game(link);
        if (!was_open) {
            remember_key(machine, link);
        }
    }
    fake_disk_step(&machine->disk);
    finish_due_jobs(machine);
    machine->play_frame(machine->game);
}

void machine_kill(Machine *machine) {
    machine->is_killed = true;
    if (machine->link) {
        fake_link_break(machine->link);
    }
}

void machine_close(Machine *machine) {
    disconnect(machine);
    if (!machine->is_killed) {
        fake_disk_step(&machine->disk);
    }
    fake_disk_close(&machine->disk);
    while (arrlenu(machine->jobs) > 0) {
        blob_unref(arrpop(machine->jobs).input);
    }
    RELEASE(machine->events, event_queue_unref);
    machine->is_killed = false;
}

Machine *machine_new(World *world) {
    Machine *machine = memory_new(Machine, 1);
    *machine = (Machine){world,
                         fake_disk_make(&world->clock),
                         .clock_percent = 100,
                         .now_us = world->now_us,
                         .ip = FIRST_IP + (uint32_t)arrlenu(world->machines),
                         .known_keys = g_hash_table_new_full(g_str_hash, g_str_equal, free, free)};
    world_fill_random(world, &machine->identity, sizeof machine->identity);
    arrput(world->machines, machine);
    return machine;
}

void machine_free(Machine *machine) {
    assert_null(machine->events);
    fake_disk_clear(&machine->disk);
    g_hash_table_unref(machine->known_keys);
    arrfree(machine->jobs);
    free(machine);
}
