#include "base/macros.h"
#include "host/config.h"
#include "host/log.h"
#include "host/options.h"
#include "proto/bounds.h"
#include "support/check.h"
#include "support/scratch.h"

#include <string.h>

static int make_folder(void **state) {
    *state = scratch_new();
    return 0;
}

static int remove_folder(void **state) {
    scratch_free(*state);
    return 0;
}

static char *write_config(const char *folder, const char *text) {
    char *path = g_build_filename(folder, "server.ini", NULL);
    assert_true(g_file_set_contents(path, text, -1, NULL));
    return path;
}

static ServerSettings *read_config(const char *text, Error **error) {
    ServerSettings *settings = settings_new();
    config_read_text(settings, text, strlen(text), "server.ini", error);
    return settings;
}

static void the_manual_lists_every_setting_as_it_is(void **state) {
    (void)state;
    AUTO_FREE char *manual = NULL;
    assert_true(g_file_get_contents(TESTS_DIR "/../docs/settings.md", &manual, NULL, NULL));
    AUTO_FREE char *table = settings_describe();
    AUTO_FREE char *paragraph = g_strconcat("\n\n", table, "\n", NULL);
    assert_contains(manual, paragraph);
}

static void the_defaults_serve_this_machine_alone(void **state) {
    (void)state;
    AUTO(ServerSettings) settings = settings_new();
    AUTO_FREE char *loopback = g_strdup_printf("127.0.0.1:%d", PROTO_DEFAULT_PORT);
    assert_string_equal(settings->listen, loopback);
    assert_true(settings_is_off(settings->metrics));
    assert_int_equal(settings->policy.bots, BOTS_FROM_LOOPBACK);
    assert_false(settings->policy.limit_loopback);
}

static void a_file_reads_the_same_however_it_was_saved(void **state) {
    (void)state;
    const char *const forms[] = {
        "[server]\nname = Club#1 #ours\nbots = anyone\n[limits]\nloopback = yes\n",
        "\xef\xbb\xbf[server]\r\nname=\u00a0Club#1\r\nbots=anyone\r\n\r\n[limits]\r\nloopback=on",
        "[ Server ]\r\tNAME\t=\t\"Club#1\"  # quoted\r\tBots: Anyone ; why\r[LIMITS]\r loopback=1",
        "# no sections\nserver.name = 'Club#1' # ours\nserver.bots = anyone\nlimits.loopback = "
        "TRUE",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Error *error = NULL;
        AUTO(ServerSettings) settings = read_config(forms[i], &error);
        assert_no_error(error);
        assert_string_equal(settings->policy.name, "Club#1");
        assert_int_equal(settings->policy.bots, BOTS_FROM_ANYONE);
        assert_true(settings->policy.limit_loopback);
    }
}

static void a_long_list_of_proxies_is_read_whole(void **state) {
    (void)state;
    g_autoptr(GString) list = g_string_new("::1");
    for (int i = 0; i < 1000; i++) {
        g_string_append_printf(list, ", 10.%d.%d.0/24", i / 256, i % 256);
    }
    AUTO_FREE char *text = text_format("[web]\ntrusted_proxies = %s # the CDN", list->str);
    Error *error = NULL;
    AUTO(ServerSettings) settings = read_config(text, &error);
    assert_no_error(error);
    assert_string_equal(settings->web.trusted_proxies, list->str);
}

static void a_mistake_is_reported_with_its_line(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"[server]\n\ncolour = red\n", "server.ini:3: unknown setting 'server.colour'"},
        {"[peer]\nbots = anyone\n", ":2: unknown setting 'peer.bots'; did you mean server.bots?"},
        {"[limits]\nconnections = 70000\n",
         ":2: limits.connections: expected a whole number from 1"},
        {"[peer]\nticks = -1\n", ":2: peer.ticks: expected a whole number"},
        {"[server]\nbots = all\n", ":2: server.bots: expected nobody, loopback or anyone"},
        {"[limits]\nloopback = maybe\n", ":2: limits.loopback: expected yes or no"},
        {"[server]\nlisten = 1.2.3.4:70000\n", ":2: server.listen: '1.2.3.4:70000' is not"},
        {"[server]\nname = a\x1b[2Jb\n", ":2: server.name: expected printable text"},
        {"[server]\nname =\n", ":2: server.name: expected printable text of 1 to"},
        {"[server]\nname = a\nNAME = b\n", ":3: server.NAME is set twice"},
        {"[server\ncolour = red\n", ":1: expected `[section]` or `name = value`"},
        {"[server]\nname = \"Up ; away\n", ":2: the value's quote is never closed"},
        {"\xff\xfe[", "is not UTF-8 text"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error *error = NULL;
        settings_free(read_config(cases[i][0], &error));
        assert_error(&error, ERROR_USAGE, cases[i][1]);
    }
}

static void later_sources_win_and_paths_start_from_the_file(void **state) {
    AUTO_FREE char *path = write_config(
        *state, "[server]\nname = File\nlisten = 127.0.0.1:1\ndata = here\n[web]\nlisten = off\n");
    const char *argv[] = {"server",      "--set",  "web.listen=127.0.0.1:4", "--http",
                          "127.0.0.1:3", "--host", "--listen=127.0.0.1:2",   "--config",
                          path,          NULL};
    AUTO_CLEAR(ServerOptions) options = {0};
    Error *error = NULL;
    options_parse(&options, (char **)argv, &error);
    AUTO(ServerSettings) settings = options_read(&options, &error);
    assert_no_error(error);
    AUTO_FREE char *data = g_build_filename(*state, "here", NULL);
    assert_string_equal(settings->policy.name, "File");
    assert_string_equal(settings->listen, "127.0.0.1:2");
    assert_string_equal(settings->http, "127.0.0.1:4");
    assert_string_equal(settings->data, data);

    config_assign(settings, "server.name", &error);
    assert_error(&error, ERROR_USAGE, "expected KEY=VALUE");
}

static void only_hosting_opens_the_site_to_the_network(void **state) {
    (void)state;
    static const struct {
        const char *argv[5], *http;
    } cases[] = {
        {{"server"}, ""},
        {{"server", "--solo"}, "127.0.0.1:0"},
        {{"server", "--host"}, "0.0.0.0"},
        {{"server", "--solo", "--host", "--listen=127.0.0.1:7"}, "127.0.0.1:7"},
        {{"server", "--host", "--http=off"}, "off"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AUTO_CLEAR(ServerOptions) options = {0};
        assert_true(options_parse(&options, (char **)cases[i].argv, NULL));
        AUTO(ServerSettings) settings = options_read(&options, NULL);
        assert_string_equal(settings->http, cases[i].http);
    }
}

static void a_log_entry_is_one_harmless_line(void **state) {
    (void)state;
    g_autoptr(GDateTime) time = g_date_time_new_utc(2027, 1, 2, 3, 4, 5);
    AUTO_FREE char *line = log_format(LOG_LEVEL_WARNING, "a\nerror forged\x1b[2J", time);
    assert_string_equal(line, "2027-01-02T03:04:05Z warning a\uFFFDerror forged\uFFFD[2J\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manual_lists_every_setting_as_it_is),
        cmocka_unit_test(the_defaults_serve_this_machine_alone),
        cmocka_unit_test(a_file_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_long_list_of_proxies_is_read_whole),
        cmocka_unit_test(a_mistake_is_reported_with_its_line),
        cmocka_unit_test(later_sources_win_and_paths_start_from_the_file),
        cmocka_unit_test(only_hosting_opens_the_site_to_the_network),
        cmocka_unit_test(a_log_entry_is_one_harmless_line),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
