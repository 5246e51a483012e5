#include "admin/acts.h"

#include "admin/commands.h"
#include "base/terms.h"

const char *const admin_act_names[ACT_COUNT] = {"remove",  "restore", "ban",     "unban",
                                                "rename",  "erase",   "release", "dismiss",
                                                "promote", "demote"};

static bool parse(const AdminOrder *order, StoreAct *act, Error **error) {
    int kind = terms_find((Terms)TERMS(admin_act_names), order->verb);
    if (kind < 0) {
        return error_set(error, ERROR_USAGE, ADMIN_UNKNOWN_COMMAND);
    }
    *act = (StoreAct){.kind = (StoreActKind)kind,
                      .name = order->subject,
                      .new_name = order->text,
                      .reason = order->text,
                      .actor = order->moderator ? ACTOR_MODERATOR : ACTOR_OPERATOR,
                      .moderator = order->moderator ? order->moderator->number : 0,
                      .now = admin_now()};
    if (store_act_is_on_run(act->kind)) {
        return run_id_parse(&act->run, order->subject, error);
    }
    return act->kind != ACT_BAN || !*order->until || text_equal_any_case(order->until, "never") ||
           admin_parse_time("--until", order->until, &act->ends_at, error);
}

static char *describe_run_act(const StoreAct *act) {
    static const char *const done[ACT_COUNT] = {
        [ACT_REMOVE] = "removed", [ACT_RESTORE] = "restored", [ACT_RELEASE] = "released"};
    AUTO_FREE char *run = text_format("%s by %s%s", admin_run_id(&act->run).text, act->player.name,
                                      act->player.banned ? ", who is banned" : "");
    if (act->changed) {
        return text_format("%s %s%s", done[act->kind], run,
                           act->kind == ACT_REMOVE ? "; `restore` undoes this" : "");
    }
    return act->kind == ACT_RESTORE ? text_format("%s was not removed", run)
                                    : text_format("%s was %s already", run, done[act->kind]);
}

static char *describe(const StoreAct *act) {
    const char *name = act->player.name;
    int64_t ends_at = act->player.ban_ends_at;
    switch (act->kind) {
    case ACT_BAN:
        return act->changed
                   ? text_format("banned %s%s%s; `unban` undoes this", name,
                                 ends_at ? " until " : "", ends_at ? admin_time(ends_at).text : "")
                   : text_format("%s was banned already", name);
    case ACT_UNBAN:
        return text_format(act->changed ? "unbanned %s" : "%s was not banned", name);
    case ACT_RENAME:
        return act->changed ? text_format("renamed %s to %s", act->old_name, name)
                            : text_format("%s has that name already", name);
    case ACT_ERASE:
        return text_format("erased %s and all their runs, for good", name);
    case ACT_DISMISS:
        return text_format(act->changed ? "dismissed the reports of the name %s"
                                        : "the name %s has no reports",
                           name);
    case ACT_PROMOTE:
        return text_format(act->changed ? "%s is now a moderator, at /moderate"
                                        : "%s was a moderator already",
                           name);
    case ACT_DEMOTE:
        return text_format(act->changed ? "%s is no longer a moderator" : "%s was not a moderator",
                           name);
    default:
        return describe_run_act(act);
    }
}

char *admin_act(Store *store, const AdminOrder *order, bool in_server, Error **error) {
    StoreAct act;
    if (!parse(order, &act, error) || !store_moderate(store, &act, error)) {
        return NULL;
    }
    char *sentence = describe(&act);
    if (in_server && order->moderator && act.changed) {
        g_message("moderator %s: %s", order->moderator->name, sentence);
    } else if (in_server && act.changed) {
        g_message("admin: %s", act.kind == ACT_ERASE ? "erased a player" : sentence);
    }
    return sentence;
}

static bool send_order(const AdminRequest *request, StoreActKind kind, const char *text,
                       const char *until, Error **error) {
    const char *words[] = {admin_act_names[kind], request->operands[0], text ? text : "",
                           until ? until : "", NULL};
    return admin_change(request->folder, (char **)words, error);
}

bool admin_ban(const AdminRequest *request, Error **error) {
    return send_order(request, ACT_BAN, request->options->reason, request->options->until, error);
}

bool admin_moderator_add(const AdminRequest *request, Error **error) {
    return send_order(request, ACT_PROMOTE, NULL, NULL, error);
}

bool admin_moderator_remove(const AdminRequest *request, Error **error) {
    return send_order(request, ACT_DEMOTE, NULL, NULL, error);
}
