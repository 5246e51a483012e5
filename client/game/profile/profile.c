#include "game/profile/profile.h"

#include "base/array.h"

#include <inttypes.h>
#include <string.h>

Profile *profile_new(const GamePlatform *platform, Notices *notices) {
    Profile *profile = memory_new(Profile, 1);
    *profile =
        (Profile){&platform->storage, notices, settings_default(),
                  .runs = run_store_new(platform, notices), .progress.storage = &platform->storage};
    profile->replays = run_store_replays(profile->runs);
    sh_new_strdup(profile->seed_names);
    profile->storage->load(profile->storage->context, &profile->settings);
    return profile;
}

static void set_seed_name(Profile *profile, const char *key, const Blob *blob) {
    AUTO_FREE char *name = text_format("%.*s", (int)blob->size, (const char *)blob->data);
    free(shget(profile->seed_names, key));
    shput(profile->seed_names, key, text_printable(name));
}

void profile_handle(Profile *profile, const PlatformEvent *event) {
    if (event->kind == PLATFORM_BLOB_FOUND && event->set == BLOBS_SEED_NAMES) {
        set_seed_name(profile, event->text, event->blob);
    } else if (event->kind == PLATFORM_BLOB_FOUND && event->set == BLOBS_PROGRESS) {
        progress_load(&profile->progress, event->text, event->blob);
    } else if (event->kind == PLATFORM_TROUBLE) {
        notices_add(profile->notices, NOTICE_TROUBLE, true, "%s", event->error->message);
    }
    run_store_handle(profile->runs, event);
}

void profile_free(Profile *profile) {
    run_store_free(profile->runs);
    progress_unload(&profile->progress);
    for (size_t i = 0; i < shlenu(profile->seed_names); i++) {
        free(profile->seed_names[i].value);
    }
    shfree(profile->seed_names);
    free(profile);
}

void profile_save_settings(Profile *profile) {
    profile->storage->save_settings(profile->storage->context, &profile->settings);
}

static char *seed_key(SeedNameKind kind, uint64_t seed) {
    return text_format("%s%" PRIu64, kind == SEED_WORD ? "word-" : "", seed);
}

void profile_name_seed(Profile *profile, SeedNameKind kind, uint64_t seed, const char *name) {
    if (!profile_seed_name(profile, kind, seed)) {
        AUTO_FREE char *key = seed_key(kind, seed);
        AUTO(Blob) blob = blob_copy(name, strlen(name));
        set_seed_name(profile, key, blob);
        profile->storage->put_blob(profile->storage->context, BLOBS_SEED_NAMES, key, blob);
    }
}

const char *profile_seed_name(Profile *profile, SeedNameKind kind, uint64_t seed) {
    AUTO_FREE char *key = seed_key(kind, seed);
    return shget(profile->seed_names, key);
}
