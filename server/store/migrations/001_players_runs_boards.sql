-- Times are seconds since 1970.
--
-- A commit costs what it scatters, so a new run changes only one page at random, of entries. All
-- else is appended. That is why runs.hash has no index: its last bytes name the player, and
-- entries.tag finds it among their runs. References have no indexes either, and are not enforced on
-- each write: `admin reverify` checks them.

CREATE TABLE players (
    id        INTEGER PRIMARY KEY,
    key       BLOB NOT NULL UNIQUE,
    name      TEXT NOT NULL,
    folded    TEXT NOT NULL UNIQUE, -- the name's forms: see names.h
    drawn     TEXT,                 -- NULL if it is the same as folded
    barred    TEXT,                 -- the folded name that a moderator last took from this player
    banned    INTEGER NOT NULL DEFAULT 0,
    joined_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX players_by_drawn ON players (drawn) WHERE drawn IS NOT NULL;
CREATE INDEX players_banned ON players (id) WHERE banned;

CREATE TABLE boards (
    id        INTEGER PRIMARY KEY,
    name      TEXT NOT NULL UNIQUE,
    course    TEXT NOT NULL,              -- its open board; a daily keeps this seed and these rules
    mode      INTEGER NOT NULL,
    total     INTEGER NOT NULL DEFAULT 0, -- players with an entry that is not hidden
    record    INTEGER,                    -- the least sort of those entries
    played_at INTEGER NOT NULL
) STRICT;
CREATE INDEX boards_by_course ON boards (course);
CREATE INDEX boards_by_time ON boards (played_at);

-- A level's boxes are kept once, not in each run.
CREATE TABLE levels (
    id    INTEGER PRIMARY KEY,
    hash  BLOB NOT NULL UNIQUE,
    boxes BLOB NOT NULL
) STRICT;

CREATE TABLE runs (
    id          INTEGER PRIMARY KEY, -- the order of arrival
    hash        BLOB NOT NULL,       -- the id that users see
    player      INTEGER NOT NULL REFERENCES players,
    removed     INTEGER NOT NULL DEFAULT 0,
    ticks       INTEGER NOT NULL,
    height_px   INTEGER NOT NULL,
    height_tick INTEGER NOT NULL,
    score       INTEGER NOT NULL,
    ending      INTEGER NOT NULL,
    state_hash  INTEGER NOT NULL,
    origin      INTEGER NOT NULL,
    live        INTEGER NOT NULL,
    lag_ms      INTEGER NOT NULL,
    stored_at   INTEGER NOT NULL,
    level       INTEGER REFERENCES levels,
    level_at    INTEGER NOT NULL, -- where in the content the level's boxes belong
    content     BLOB NOT NULL
) STRICT;
CREATE INDEX runs_removed ON runs (id) WHERE removed;

-- Apart from runs, because all of it is read at start-up.
CREATE TABLE trails (
    run   INTEGER PRIMARY KEY REFERENCES runs,
    marks BLOB NOT NULL
) STRICT;

-- Each run that was its player's best on a board when it arrived.
CREATE TABLE entries (
    player INTEGER NOT NULL REFERENCES players,
    board  INTEGER NOT NULL REFERENCES boards,
    sort   INTEGER NOT NULL, -- the smaller, the better
    run    INTEGER NOT NULL REFERENCES runs,
    tag    INTEGER NOT NULL, -- the start of runs.hash
    hidden INTEGER NOT NULL, -- its run is removed, or its player banned
    record INTEGER NOT NULL, -- it led the board when it arrived
    PRIMARY KEY (player, board, sort, run)
) STRICT, WITHOUT ROWID;
CREATE INDEX entries_by_board ON entries (board, hidden, run);
CREATE INDEX entries_records ON entries (run) WHERE record;

-- Daily runs in progress.
CREATE TABLE drafts (
    number   INTEGER NOT NULL,
    player   INTEGER NOT NULL REFERENCES players,
    board    TEXT NOT NULL,
    lag_ms   INTEGER NOT NULL,
    saved_at INTEGER NOT NULL,
    marks    BLOB,
    content  BLOB NOT NULL,
    UNIQUE (number, player)
) STRICT;

-- What moderators did. Erasing a player blanks the last three columns.
CREATE TABLE acts (
    id       INTEGER PRIMARY KEY,
    done_at  INTEGER NOT NULL,
    kind     INTEGER NOT NULL,
    player   INTEGER REFERENCES players,
    run      BLOB,
    old_name TEXT
) STRICT;

-- Always empty. Filling it for a moment shows whether the disk has room again.
CREATE TABLE probe (filler BLOB) STRICT;
