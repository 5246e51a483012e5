/* `player`: who is behind a name. */
#include "admin/commands.h"
#include "base/date.h"
#include "base/hex.h"

#include <inttypes.h>

static void print_device(const StoreDevice *device) {
    static const char *const kinds[DEVICE_KIND_COUNT] = {"unknown", "desktop", "browser", "phone"};
    char key[2 * PLAYER_KEY_SIZE + 1];
    admin_print_field("device", "%s, joined %s, last seen %.*s", kinds[device->kind],
                      admin_time(device->joined_at).text, DATE_TEXT_SIZE - 1,
                      admin_time(device->seen_at).text);
    admin_print_field("", "%s", hex_format(key, device->key.bytes, PLAYER_KEY_SIZE));
}

bool admin_player(const AdminRequest *request, Error **error) {
    StorePlayerDetails details;
    if (!store_player_details(request->reader, request->operands[0], &details, error)) {
        return false;
    }
    g_autoptr(GArray) merges = details.merges;
    admin_print_field("player", "%s%s, here since %s", details.player.name,
                      details.player.banned ? " (banned)" : "",
                      admin_time(details.player.joined_at).text);
    admin_print_field("runs", "%" PRId64, details.runs);
    for (size_t i = 0; i < details.devices.count; i++) {
        print_device(&details.devices.items[i]);
    }
    int64_t made_at = details.devices.recovery_made_at;
    admin_print_field("recovery", "%s%s", made_at ? "a code was made " : "no code",
                      made_at ? admin_time(made_at).text : "");
    for (guint i = 0; i < merges->len; i++) {
        const StoreMerge *merge = &g_array_index(merges, StoreMerge, i);
        admin_print_field("merged", "with %s, %s", merge->name, admin_time(merge->merged_at).text);
    }
    return true;
}
