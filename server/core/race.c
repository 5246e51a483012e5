#include "core/race.h"

#include <string.h>

Racer *race_find(Race *race, const Peer *peer) {
    for (size_t i = 0; i < race->count; i++) {
        if (race->racers[i].peer == peer) {
            return &race->racers[i];
        }
    }
    return NULL;
}

bool race_add(Race *race, Peer *peer) {
    if (race->count == PROTO_MAX_RACERS) {
        return false;
    }
    race->racers[race->count++] = (Racer){.peer = peer};
    return true;
}

void race_remove(Race *race, Racer *racer) {
    race->count--;
    memmove(racer, racer + 1, (size_t)(race->racers + race->count - racer) * sizeof *racer);
}

bool race_is_all_ready(const Race *race) {
    size_t ready = 0;
    for (size_t i = 0; i < race->count; i++) {
        ready += race->racers[i].ready;
    }
    return race->phase == ROOM_LOBBY && ready == race->count && ready >= 2;
}

void race_count_down(Race *race, int64_t now_ms) {
    race->phase = ROOM_COUNTDOWN;
    race->round++;
    race->go_ms = now_ms + RACE_COUNTDOWN_MS;
    for (size_t i = 0; i < race->count; i++) {
        Racer *racer = &race->racers[i];
        *racer = (Racer){.peer = racer->peer,
                         .racing = racer->ready,
                         .deadline_ms = race->go_ms + RACE_START_DEADLINE_MS};
    }
}

bool race_update(Race *race, int64_t now_ms) {
    RoomPhase before = race->phase;
    bool dropped = false;
    size_t racing = 0;
    size_t active = 0;
    for (size_t i = 0; i < race->count; i++) {
        Racer *racer = &race->racers[i];
        bool is_overdue = now_ms > racer->deadline_ms;
        if (racer->racing && is_overdue && !racer->started) {
            racer->racing = false;
            dropped = true;
        }
        racing += racer->racing;
        active += racer->racing && !is_overdue;
    }
    bool going = active > 0 || (racing > 0 && racing == race->count);
    for (size_t i = 0; !going && i < race->count; i++) {
        race->racers[i].racing = false;
    }
    if (!going) {
        race->phase = ROOM_LOBBY;
    } else if (now_ms >= race->go_ms) {
        race->phase = ROOM_RACING;
    }
    return dropped || race->phase != before;
}

void race_clear_standings(Race *race) {
    for (size_t i = 0; i < race->count; i++) {
        race->racers[i] = (Racer){.peer = race->racers[i].peer};
    }
}

uint32_t race_place(const Race *race, const Racer *racer, SimMode mode) {
    if (!racer->placed) {
        return 0;
    }
    uint32_t place = 1;
    for (size_t i = 0; i < race->count; i++) {
        const Racer *other = &race->racers[i];
        place += other->placed &&
                 result_order(&other->result, mode) < result_order(&racer->result, mode);
    }
    return place;
}
