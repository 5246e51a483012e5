#include "admin/commands.h"
#include "base/terms.h"

#include <string.h>

const char *const admin_act_names[ACT_COUNT] = {"remove", "restore", "ban",
                                                "unban",  "rename",  "erase"};

static bool parse(char **words, StoreAct *act, Error **error) {
    int kind = words[0] ? terms_find((Terms)TERMS(admin_act_names), words[0]) : -1;
    if (kind < 0 || g_strv_length(words) != (kind == ACT_RENAME ? 3 : 2)) {
        return error_set(error, ERROR_USAGE, "the running server does not know this command");
    }
    *act = (StoreAct){.kind = (StoreActKind)kind,
                      .name = words[1],
                      .new_name = words[2],
                      .now = g_get_real_time() / G_USEC_PER_SEC};
    return (kind != ACT_REMOVE && kind != ACT_RESTORE) || run_id_parse(&act->run, words[1], error);
}

static char *describe(const StoreAct *act) {
    const char *name = act->player.name;
    ShortText run = admin_run_id(&act->run);
    const char *ban = act->player.banned ? ", who is banned" : "";
    switch (act->kind) {
    case ACT_REMOVE:
        return g_strdup_printf(act->changed ? "removed %s by %s%s; `restore` undoes this"
                                            : "%s by %s%s was removed already",
                               run.text, name, ban);
    case ACT_RESTORE:
        return g_strdup_printf(act->changed ? "restored %s by %s%s" : "%s by %s%s was not removed",
                               run.text, name, ban);
    case ACT_BAN:
        return g_strdup_printf(
            act->changed ? "banned %s; `unban` undoes this" : "%s was banned already", name);
    case ACT_UNBAN:
        return g_strdup_printf(act->changed ? "unbanned %s" : "%s was not banned", name);
    case ACT_RENAME:
        return act->changed ? g_strdup_printf("renamed %s to %s", act->old_name, name)
                            : g_strdup_printf("%s has that name already", name);
    default:
        return g_strdup_printf("erased %s and all their runs, for good", name);
    }
}

char *admin_moderate(Store *store, bool in_server, char **words, Error **error) {
    StoreAct act;
    if (!parse(words, &act, error) || !store_moderate(store, &act, error)) {
        return NULL;
    }
    char *sentence = describe(&act);
    if (in_server && act.kind == ACT_ERASE) {
        g_message("admin: erased a player");
    } else if (in_server && act.changed) {
        g_message("admin: %s", sentence);
    }
    return sentence;
}
