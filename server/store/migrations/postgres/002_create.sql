-- Schema 2 for PostgreSQL: the tables that SQLite's files make and explain, and then those that
-- only shared servers need. Text sorts by its bytes, as in SQLite.

CREATE TABLE players (
    id          BIGINT PRIMARY KEY,
    key         BYTEA NOT NULL UNIQUE,
    name        TEXT COLLATE "C" NOT NULL,
    folded      TEXT COLLATE "C" NOT NULL UNIQUE,
    drawn       TEXT COLLATE "C",
    barred      TEXT,
    banned      BOOLEAN NOT NULL DEFAULT FALSE,
    joined_at   BIGINT NOT NULL,
    look        INTEGER NOT NULL DEFAULT 0,
    daily_days  BYTEA,
    ban_reason  TEXT,
    ban_ends_at BIGINT,
    moderator   BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE UNIQUE INDEX players_by_drawn ON players (drawn) WHERE drawn IS NOT NULL;
CREATE INDEX players_banned ON players (id) WHERE banned;

CREATE TABLE name_forms (version TEXT NOT NULL);

CREATE TABLE name_words (
    word   TEXT COLLATE "C" NOT NULL,
    player BIGINT NOT NULL,
    PRIMARY KEY (word, player)
);
CREATE INDEX name_words_by_player ON name_words (player);

CREATE TABLE devices (
    player    BIGINT NOT NULL,
    key       BYTEA NOT NULL,
    is_added  BOOLEAN NOT NULL,
    kind      INTEGER NOT NULL,
    joined_at BIGINT NOT NULL,
    seen_at   BIGINT NOT NULL,
    PRIMARY KEY (player, key)
);
CREATE UNIQUE INDEX devices_added ON devices (key) WHERE is_added;

CREATE TABLE merged_players (
    key       BYTEA PRIMARY KEY,
    player    BIGINT NOT NULL,
    name      TEXT NOT NULL,
    merged_at BIGINT NOT NULL
);
CREATE INDEX merged_players_by_player ON merged_players (player);

CREATE TABLE codes (
    hash        BYTEA PRIMARY KEY,
    player      BIGINT NOT NULL,
    is_recovery BOOLEAN NOT NULL,
    made_at     BIGINT NOT NULL,
    UNIQUE (player, is_recovery)
);

CREATE TABLE boards (
    id        BIGINT PRIMARY KEY,
    name      TEXT COLLATE "C" NOT NULL UNIQUE,
    course    TEXT COLLATE "C" NOT NULL,
    mode      INTEGER NOT NULL,
    total     BIGINT NOT NULL DEFAULT 0,
    record    BIGINT,
    played_at BIGINT NOT NULL,
    word      TEXT
) WITH (fillfactor = 80);
CREATE INDEX boards_by_course ON boards (course);
CREATE INDEX boards_by_time ON boards (played_at, id);

CREATE TABLE levels (
    id    BIGINT PRIMARY KEY,
    hash  BYTEA NOT NULL UNIQUE,
    boxes BYTEA NOT NULL
);

CREATE TABLE served_levels (board TEXT COLLATE "C" PRIMARY KEY);

CREATE TABLE runs (
    id            BIGINT PRIMARY KEY,
    player        BIGINT NOT NULL,
    ticks         BIGINT NOT NULL,
    height_px     BIGINT NOT NULL,
    height_tick   BIGINT NOT NULL,
    score         BIGINT NOT NULL,
    state_hash    BIGINT NOT NULL,
    lag_ms        BIGINT NOT NULL,
    stored_at     BIGINT NOT NULL,
    level         BIGINT,
    newest_player BIGINT,
    level_at      INTEGER NOT NULL,
    ending        SMALLINT NOT NULL,
    origin        SMALLINT NOT NULL,
    removed       BOOLEAN NOT NULL DEFAULT FALSE,
    released      BOOLEAN NOT NULL DEFAULT FALSE,
    live          BOOLEAN NOT NULL,
    compressed    BOOLEAN NOT NULL DEFAULT FALSE,
    hash          BYTEA NOT NULL,
    content       BYTEA NOT NULL
);
CREATE INDEX runs_removed ON runs (id) WHERE removed;
CREATE INDEX runs_by_newest_player ON runs (newest_player) WHERE removed;

CREATE TABLE fingerprints (
    run    BIGINT PRIMARY KEY,
    hashes BYTEA NOT NULL
);

CREATE TABLE entries (
    player BIGINT NOT NULL,
    board  BIGINT NOT NULL,
    sort   BIGINT NOT NULL,
    run    BIGINT NOT NULL,
    tag    INTEGER NOT NULL,
    hidden BOOLEAN NOT NULL,
    record BOOLEAN NOT NULL,
    PRIMARY KEY (player, board, sort, run)
);
CREATE INDEX entries_by_board ON entries (board, run) WHERE NOT hidden; -- see OWN_IS_SHOWN
CREATE INDEX entries_hidden ON entries (board) WHERE hidden;
CREATE INDEX entries_records ON entries (run) WHERE record;
CREATE INDEX entries_records_by_board ON entries (board, run) WHERE record;

CREATE TABLE drafts (
    number   BIGINT NOT NULL,
    player   BIGINT NOT NULL,
    board    TEXT NOT NULL,
    lag_ms   BIGINT NOT NULL,
    saved_at BIGINT NOT NULL,
    content  BYTEA NOT NULL,
    server   BIGINT NOT NULL,
    UNIQUE (number, player, server)
);

CREATE TABLE events (
    id           BIGINT PRIMARY KEY,
    name         TEXT COLLATE "C" NOT NULL UNIQUE,
    title        TEXT NOT NULL,
    kind         INTEGER NOT NULL,
    opens_at     BIGINT NOT NULL,
    closes_at    BIGINT NOT NULL,
    live_only    BOOLEAN NOT NULL,
    secret       BOOLEAN NOT NULL DEFAULT FALSE,
    hold         INTEGER NOT NULL DEFAULT 0,
    with_dailies BOOLEAN NOT NULL DEFAULT FALSE,
    frozen       BOOLEAN NOT NULL DEFAULT FALSE,
    final_at     BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX events_by_final_at ON events (final_at);

CREATE TABLE event_courses (
    course   TEXT COLLATE "C" NOT NULL,
    event    BIGINT NOT NULL,
    position INTEGER NOT NULL,
    board    TEXT COLLATE "C" NOT NULL,
    by_word  TEXT COLLATE "C" NOT NULL DEFAULT '',
    PRIMARY KEY (course, event)
);
CREATE INDEX event_courses_by_event ON event_courses (event, position);

CREATE TABLE last_rush_daily (day BIGINT NOT NULL);

CREATE TABLE acts (
    id        BIGINT PRIMARY KEY,
    done_at   BIGINT NOT NULL,
    kind      INTEGER NOT NULL,
    player    BIGINT,
    run       BYTEA,
    old_name  TEXT,
    actor     INTEGER NOT NULL DEFAULT 0,
    moderator BIGINT,
    reason    TEXT,
    ends_at   BIGINT
);

CREATE TABLE reports (
    id       BIGINT PRIMARY KEY,
    reporter BIGINT NOT NULL,
    player   BIGINT NOT NULL,
    run      BIGINT NOT NULL,
    reason   INTEGER NOT NULL,
    made_at  BIGINT NOT NULL,
    UNIQUE (reporter, player, run)
);

CREATE TABLE invites (
    code       TEXT COLLATE "C" PRIMARY KEY,
    made_at    BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    joined     BIGINT NOT NULL
);

CREATE TABLE entrance (page TEXT NOT NULL, game TEXT NOT NULL, is_open BOOLEAN NOT NULL);

CREATE TABLE announced (path TEXT COLLATE "C" PRIMARY KEY, posted_at BIGINT NOT NULL);

CREATE TABLE meters (id BIGINT PRIMARY KEY, owed_ms BIGINT NOT NULL, as_of_ms BIGINT NOT NULL);

CREATE TABLE used_challenges (id BYTEA PRIMARY KEY, used_at BIGINT NOT NULL);

CREATE TABLE probe (filler BYTEA);

-- One row. Servers are upgraded in turn, so a migration should leave the schema before it usable.
-- One that cannot raises `oldest`, and the servers that know only an older schema stop writing.
CREATE TABLE schema_version (version INTEGER NOT NULL, oldest INTEGER NOT NULL);
INSERT INTO schema_version VALUES (2, 2);

-- At most one row: see identity.h.
CREATE TABLE identity (key BYTEA NOT NULL, daily_secret BYTEA NOT NULL);

-- See servers.h.
CREATE TABLE servers (
    id      BIGINT PRIMARY KEY,
    seen_at TIMESTAMPTZ NOT NULL,
    -- See room_directory.h. All four are NULL until the server has a prefix.
    prefix  TEXT COLLATE "C" UNIQUE,
    address TEXT,
    rooms   BYTEA,
    play    BYTEA,
    -- It is its turn: see announced.h.
    announces BOOLEAN NOT NULL DEFAULT FALSE
);

-- See change_log.h. It is never empty.
CREATE TABLE changes (
    id      BIGINT PRIMARY KEY,
    token   BIGINT NOT NULL,
    made_at TIMESTAMPTZ NOT NULL DEFAULT now(),
    body    BYTEA NOT NULL
);
ALTER TABLE changes ALTER body SET STORAGE EXTERNAL; -- hashes do not compress
INSERT INTO changes (id, token, body) VALUES (1, (random() * 1e15)::BIGINT, '');

-- The servers that have nothing more for an event that is yet to be frozen.
CREATE TABLE event_handovers (event BIGINT, server BIGINT, PRIMARY KEY (event, server));

-- Each version of a map that has been served: see maps.h.
CREATE TABLE maps (
    id       BIGINT PRIMARY KEY,
    name     TEXT COLLATE "C" NOT NULL,
    board    TEXT COLLATE "C" NOT NULL,
    download BYTEA -- NULL once it is no longer served
);

-- See start_cache.h. Only a database that was moved here has rows, which its backups need kept true.
CREATE TABLE start_cache (board BIGINT PRIMARY KEY, run BIGINT NOT NULL, checksum BIGINT NOT NULL);
CREATE TABLE start_cache_marks (board BIGINT, player BIGINT, PRIMARY KEY (board, player));
