-- The content of a large run is a zstd frame. Runs of version 1 stay as they are, since rewriting
-- them could need more room than the disk has.
ALTER TABLE runs ADD COLUMN compressed INTEGER NOT NULL DEFAULT 0;

-- At most one row: the names_forms_version() that made players.folded and players.drawn. They are
-- made again whenever the server has another.
CREATE TABLE name_forms (version TEXT NOT NULL) STRICT;

-- From here on players.barred holds the name itself, whose forms cannot go stale. Kind 4 is a
-- renaming.
UPDATE players SET barred = last.old_name
FROM (SELECT player, old_name, max(id) FROM acts WHERE kind = 4 GROUP BY player) AS last
WHERE players.id = last.player;

-- The board of each level that the server served when it last started or reloaded.
CREATE TABLE served_levels (board TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- Copies are recognised by another measure, and on levels too. fingerprints_rebuild() fills this
-- table. It is apart from runs, because all of it is read at start-up.
DROP TABLE trails;
CREATE TABLE fingerprints (
    run    INTEGER PRIMARY KEY REFERENCES runs,
    hashes BLOB NOT NULL
) STRICT;

-- A draft belongs to the server that saved it, and is submitted once that has no row in `servers`.
-- Only PostgreSQL has such rows, so here each start submits all drafts.
CREATE TABLE servers (id INTEGER PRIMARY KEY) STRICT;
ALTER TABLE drafts RENAME TO old_drafts;
CREATE TABLE drafts (
    number   INTEGER NOT NULL,
    player   INTEGER NOT NULL REFERENCES players,
    board    TEXT NOT NULL,
    lag_ms   INTEGER NOT NULL,
    saved_at INTEGER NOT NULL,
    content  BLOB NOT NULL,
    server   INTEGER NOT NULL,
    UNIQUE (number, player, server)
) STRICT;
INSERT INTO drafts SELECT number, player, board, lag_ms, saved_at, content, 0 FROM old_drafts;
DROP TABLE old_drafts;

-- Of a removed run: the last player who had joined by then. A later key is not its real owner.
ALTER TABLE runs ADD COLUMN newest_player INTEGER;
UPDATE runs SET newest_player = (
    SELECT max(id) FROM players
    WHERE joined_at <= (SELECT max(done_at) FROM acts WHERE acts.run = runs.hash)
) WHERE removed;
CREATE INDEX runs_by_newest_player ON runs (newest_player) WHERE removed;

-- The keys that log in. players.key stays what a player's run ids and fingerprints are made from,
-- whether or not it is still one of their devices.
-- A player's first device is found through players.key, so that a new player only appends here.
CREATE TABLE devices (
    player    INTEGER NOT NULL REFERENCES players,
    key       BLOB NOT NULL,
    is_added  INTEGER NOT NULL, -- 0 only if key is players.key
    kind      INTEGER NOT NULL, -- a DeviceKind; version 1 knew only desktops
    joined_at INTEGER NOT NULL,
    seen_at   INTEGER NOT NULL, -- its first login on the last day that it had one
    PRIMARY KEY (player, key)
) STRICT, WITHOUT ROWID;
INSERT INTO devices SELECT id, key, 0, 1, joined_at, joined_at FROM players ORDER BY id;
CREATE UNIQUE INDEX devices_added ON devices (key) WHERE is_added;

-- Players who have become part of another by entering a code. Their runs' ids still hold their key.
CREATE TABLE merged_players (
    key       BLOB PRIMARY KEY,
    player    INTEGER NOT NULL REFERENCES players,
    name      TEXT NOT NULL, -- that was given up
    merged_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX merged_players_by_player ON merged_players (player);

-- A player's code to join a device with, and their recovery code.
CREATE TABLE codes (
    hash        BLOB PRIMARY KEY,
    player      INTEGER NOT NULL REFERENCES players,
    is_recovery INTEGER NOT NULL,
    made_at     INTEGER NOT NULL,
    UNIQUE (player, is_recovery)
) STRICT, WITHOUT ROWID;

-- A daily or a week is here from its first run on.
CREATE TABLE events (
    id           INTEGER PRIMARY KEY,
    name         TEXT NOT NULL UNIQUE,
    title        TEXT NOT NULL,
    kind         INTEGER NOT NULL, -- an EventKind
    opens_at     INTEGER NOT NULL,
    closes_at    INTEGER NOT NULL,
    live_only    INTEGER NOT NULL,
    secret       INTEGER NOT NULL DEFAULT 0,
    hold         INTEGER NOT NULL DEFAULT 0,
    with_dailies INTEGER NOT NULL DEFAULT 0,
    frozen       INTEGER NOT NULL DEFAULT 0,
    final_at     INTEGER NOT NULL DEFAULT 0 -- when its results were announced, or 0
) STRICT;
CREATE INDEX events_by_final_at ON events (final_at);

CREATE TABLE event_courses (
    course   TEXT NOT NULL, -- as boards.course
    event    INTEGER NOT NULL REFERENCES events,
    position INTEGER NOT NULL,
    board    TEXT NOT NULL, -- its name: the board itself starts with its first run
    by_word  TEXT NOT NULL DEFAULT '', -- see StoreEventCourse
    PRIMARY KEY (course, event)
) STRICT, WITHOUT ROWID;
CREATE INDEX event_courses_by_event ON event_courses (event, position);

-- A moderator has watched it, so no event holds it.
ALTER TABLE runs ADD COLUMN released INTEGER NOT NULL DEFAULT 0;

-- The dailies so far. Those before the last are over, and are not announced again.
INSERT INTO events (name, title, kind, opens_at, closes_at, live_only)
SELECT 'daily-' || day, 'Daily ' || day, 2, unixepoch(day), unixepoch(day) + 86400, 1
FROM (SELECT substr(name, 7) AS day FROM boards WHERE name GLOB 'daily:*' ORDER BY name);
INSERT INTO event_courses (course, event, position, board)
SELECT course, events.id, 0, boards.name
FROM events JOIN boards ON boards.name = 'daily:' || substr(events.name, 7);
UPDATE events SET frozen = 1, final_at = closes_at WHERE id < (SELECT max(id) FROM events);

-- At most one row: the day of the upgrade. Up to that day the daily is a `rush` tower, played or not.
CREATE TABLE last_rush_daily (day INTEGER NOT NULL) STRICT;
INSERT INTO last_rush_daily SELECT unixepoch() / 86400 WHERE EXISTS (SELECT 1 FROM players);

-- The codes that let newcomers into a private server. One that is withdrawn is deleted.
CREATE TABLE invites (
    code       TEXT PRIMARY KEY,
    made_at    INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    joined     INTEGER NOT NULL -- players who came by it
) STRICT, WITHOUT ROWID;

-- At most one row: a StoreEntrance.
CREATE TABLE entrance (page TEXT NOT NULL, game TEXT NOT NULL, is_open INTEGER NOT NULL) STRICT;

-- The news of the last day that has gone to the webhook, by the path of its page.
CREATE TABLE announced (path TEXT PRIMARY KEY, posted_at INTEGER NOT NULL) STRICT, WITHOUT ROWID;
-- Finds the record that a record has beaten.
CREATE INDEX entries_records_by_board ON entries (board, run) WHERE record;

-- What a player's ghost wears, and the days of their streak as day_set_write() has them.
ALTER TABLE players ADD COLUMN look INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN daily_days BLOB;

-- A ban's reason, which the player is told, and its end. Both are NULL if it has none.
ALTER TABLE players ADD COLUMN ban_reason TEXT;
ALTER TABLE players ADD COLUMN ban_ends_at INTEGER;
ALTER TABLE players ADD COLUMN moderator INTEGER NOT NULL DEFAULT 0;

-- Who acted (a StoreActor), and a ban's terms. Erasing a player blanks the reason of their bans, and
-- their number as a moderator.
ALTER TABLE acts ADD COLUMN actor INTEGER NOT NULL DEFAULT 0;
ALTER TABLE acts ADD COLUMN moderator INTEGER REFERENCES players;
ALTER TABLE acts ADD COLUMN reason TEXT;
ALTER TABLE acts ADD COLUMN ends_at INTEGER;

-- Players' reports that no moderator has dealt with.
CREATE TABLE reports (
    id       INTEGER PRIMARY KEY,
    reporter INTEGER NOT NULL REFERENCES players,
    player   INTEGER NOT NULL REFERENCES players,
    run      INTEGER NOT NULL, -- 0 if it is of the player's name
    reason   INTEGER NOT NULL, -- a ReportReason
    made_at  INTEGER NOT NULL,
    UNIQUE (reporter, player, run)
) STRICT;

-- The word that a tower's seed was made from, once somebody has told it.
ALTER TABLE boards ADD COLUMN word TEXT;

-- Each name's search form, from each word on that players.folded cannot find: see name_search.c.
CREATE TABLE name_words (
    word   TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (word, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX name_words_by_player ON name_words (player);

-- From here on, a run that a moderator's act leaves in the lead is a record too.
UPDATE entries SET record = 1
WHERE (board, run) IN (
    SELECT id, (SELECT run FROM entries WHERE board = boards.id AND hidden = 0
                ORDER BY sort, run LIMIT 1)
    FROM boards WHERE id IN (SELECT board FROM entries WHERE record AND hidden));

-- See spending.h. The id is a keyed hash, so no address is kept.
CREATE TABLE meters (id INTEGER PRIMARY KEY, owed_ms INTEGER NOT NULL, as_of_ms INTEGER NOT NULL) STRICT;

-- See challenges.h.
CREATE TABLE used_challenges (id BLOB PRIMARY KEY, used_at INTEGER NOT NULL) STRICT, WITHOUT ROWID;

-- See maps.h. It is empty but in a backup of a shared database.
CREATE TABLE maps (id INTEGER PRIMARY KEY, name TEXT NOT NULL, board TEXT NOT NULL, download BLOB) STRICT;

-- See start_cache.h. Board 0 stands for the index of copies, and `run` is the last that a file has.
CREATE TABLE start_cache (
    board    INTEGER PRIMARY KEY,
    run      INTEGER NOT NULL,
    checksum INTEGER NOT NULL
) STRICT;
CREATE TABLE start_cache_marks (
    board  INTEGER NOT NULL,
    player INTEGER NOT NULL,
    PRIMARY KEY (board, player)
) STRICT, WITHOUT ROWID;
