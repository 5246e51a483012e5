#include "platform/world.h"

#include "base/array.h"
#include "base/hex.h"
#include "platform/machine.h"

World *world_new(uint32_t seed) {
    World *world = memory_new(World, 1);
    *world = (World){.now_us = 1000LL * HOUR_MS,
                     .clock = {HOUR_MS, (int64_t)WORLD_DAY * DAY_MS + 12 * HOUR_MS},
                     .random = g_rand_new_with_seed(seed),
                     .key_files = g_hash_table_new_full(g_str_hash, g_str_equal, free, free)};
    return world;
}

void world_free(World *world) {
    for (size_t i = 0; i < arrlenu(world->servers); i++) {
        core_server_clear(&world->servers[i]->server);
        free(world->servers[i]);
    }
    for (size_t i = 0; i < arrlenu(world->links); i++) {
        fake_link_free(world->links[i]);
    }
    for (size_t i = 0; i < arrlenu(world->machines); i++) {
        machine_free(world->machines[i]);
    }
    arrfree(world->servers);
    arrfree(world->links);
    arrfree(world->machines);
    g_hash_table_unref(world->key_files);
    g_rand_free(world->random);
    free(world);
}

static void step_server(const CoreServer *server) {
    for (bool has_more = server->core != NULL; has_more;) {
        has_more = core_step(server->core) == 0;
        store_drain(server->store);
    }
}

void world_pass(World *world, int64_t us) {
    world->now_us += us;
    world->clock.unix_ms += world->now_us / 1000 - world->clock.steady_ms;
    world->clock.steady_ms = world->now_us / 1000;
    for (size_t i = 0; i < arrlenu(world->servers); i++) {
        if (world->servers[i]->server.core) {
            core_set_time(world->servers[i]->server.core, world->clock);
        }
    }
    for (size_t i = 0; i < arrlenu(world->links); i++) {
        fake_link_step_server(world->links[i]);
    }
    for (size_t i = 0; i < arrlenu(world->servers); i++) {
        step_server(&world->servers[i]->server);
    }
    for (size_t i = 0; i < arrlenu(world->machines); i++) {
        machine_step(world->machines[i], us);
    }
}

void world_wait(World *world, int64_t ms) {
    for (int64_t end_us = world->now_us + 1000 * ms; world->now_us < end_us;) {
        world_pass(world, WORLD_FRAME_US);
    }
}

WorldServer *world_add_server(World *world, const char *address) {
    WorldServer *server = memory_new(WorldServer, 1);
    core_server_init(&server->server, &world->clock);
    text_store(server->address, sizeof server->address, address);
    uint8_t key[SERVER_KEY_TEXT_SIZE / 2];
    world_fill_random(world, key, sizeof key);
    hex_format(server->key, key, sizeof key);
    arrput(world->servers, server);
    return server;
}

void world_exchange_rooms(WorldServer *const *servers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GArray) others = g_array_new(false, false, sizeof(RoomListing));
        for (size_t j = 0; j < count; j++) {
            RoomListing listing = {0};
            MESSAGE_SET_TEXT(listing.route.prefix, servers[j]->route.prefix);
            MESSAGE_SET_TEXT(listing.route.address, servers[j]->address);
            core_list_rooms(servers[j]->server.core, &listing);
            g_array_append_vals(others, &listing, i != j);
        }
        core_set_room_directory(servers[i]->server.core, &servers[i]->route, others);
    }
}

WorldServer *world_find_server(const World *world, const char *address) {
    for (size_t i = 0; i < arrlenu(world->servers); i++) {
        WorldServer *server = world->servers[i];
        if (server->server.core &&
            (g_str_equal(server->address, address) || g_strcmp0(server->alias, address) == 0)) {
            return server;
        }
    }
    return NULL;
}

void world_kill_server(World *world, WorldServer *server) {
    for (size_t i = 0; i < arrlenu(world->links); i++) {
        if (world->links[i]->server == server) {
            fake_link_break(world->links[i]);
        }
    }
    core_server_crash(&server->server);
}

void world_fill_random(World *world, void *buffer, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)buffer)[i] = (uint8_t)g_rand_int(world->random);
    }
}
