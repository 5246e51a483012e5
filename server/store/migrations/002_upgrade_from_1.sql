-- The content of a large run is a zstd frame. Runs of version 1 stay as they are, since rewriting
-- them could need more room than the disk has.
ALTER TABLE runs ADD COLUMN compressed INTEGER NOT NULL DEFAULT 0;
