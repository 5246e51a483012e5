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

-- The board of each level that the server served when it last started.
CREATE TABLE served_levels (board TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- Copies are recognised by another measure, and on levels too. fingerprints_rebuild() fills this
-- table. It is apart from runs, because all of it is read at start-up.
DROP TABLE trails;
CREATE TABLE fingerprints (
    run    INTEGER PRIMARY KEY REFERENCES runs,
    hashes BLOB NOT NULL
) STRICT;
ALTER TABLE drafts DROP COLUMN marks;

-- Of a removed run: the last player who had joined by then. A later key is not its real owner.
ALTER TABLE runs ADD COLUMN newest_player INTEGER;
UPDATE runs SET newest_player = (
    SELECT max(id) FROM players
    WHERE joined_at <= (SELECT max(done_at) FROM acts WHERE acts.run = runs.hash)
) WHERE removed;
