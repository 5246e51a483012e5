/* Telling the server's moderators of a run or a name. */
#include "game/screens/screens.h"

typedef struct {
    Screen screen;
    Report report;
    bool has_run;
    OnlineQuery *sending;
} ReportScreen;

static void send_report(Screen *screen, int reason) {
    ReportScreen *self = (ReportScreen *)screen;
    self->report.reason = (ReportReason)reason;
    online_query_free(self->sending);
    self->sending = queries_report(screen->services->online->queries, &self->report);
}

static void update(Screen *screen) {
    ReportScreen *self = (ReportScreen *)screen;
    if (!self->sending || self->sending->state == QUERY_WAITING) {
        return;
    }
    if (self->sending->state == QUERY_DONE) {
        ui_say(screen->ui, ICON_CHECK, "Reported. A moderator will look at it.");
    } else {
        ui_say(screen->ui, ICON_WARNING, "Not reported: %s", self->sending->why.detail);
    }
    screen_close(screen);
}

static void lay_out(Screen *screen, Menu *menu) {
    const ReportScreen *self = (ReportScreen *)screen;
    menu_add_text(menu,
                  self->sending ? wait_explain(screen, NULL)
                                : ui_format(screen->ui,
                                            "Tell the moderators about %s. Nobody else will know.",
                                            self->report.name),
                  (TextStyle){.color = COLOR_PALE});
    MenuEntry entries[] = {
        {.item.label = self->has_run ? "The run was not played by hand" : NULL,
         .id = REPORT_PROGRAM},
        {.item.label = self->has_run ? "The run is a copy" : NULL, .id = REPORT_COPIED},
        {.item.label = "The name is offensive", .id = REPORT_NAME},
    };
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        entries[i].flags = self->sending ? WIDGET_DISABLED : 0;
        entries[i].choose_id = send_report;
    }
    menu_add_all(menu, entries, COUNT_OF(entries));
    menu_add_buttons(menu, &(MenuEntry)MENU_BACK, 1);
}

static void clear(Screen *screen) {
    online_query_free(((ReportScreen *)screen)->sending);
}

void report_screen_open(Screen *asker, const char *name, const RunId *run) {
    static const ScreenType type = {
        "Report",           sizeof(ReportScreen), .width = 520,  .scenery = SCENERY_SKY,
        .lay_out = lay_out, .update = update,     .clear = clear};
    ReportScreen *self = screen_open(asker->stack, &type, asker->services);
    MESSAGE_SET_TEXT(self->report.name, name);
    self->has_run = run != NULL;
    self->report.run = run ? *run : (RunId){0};
}

static bool enter_name(void *asker, const char *text, Error **error) {
    if (*text) {
        report_screen_open(asker, text, NULL);
    }
    return *text || error_set(error, ERROR_USAGE, "Type the name.");
}

void report_screen_ask_name(Screen *asker) {
    prompt_open(asker->stack,
                (Prompt){"Report a name", "To report a run, choose it on its leaderboard.", "",
                         PROTO_NAME_SIZE, enter_name},
                asker);
}
