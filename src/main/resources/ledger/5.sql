-- How each delivery's file is written. Until it is read, this holds only what a command said of it.
ALTER TABLE delivery ADD COLUMN conventions TEXT NOT NULL DEFAULT '';

-- The columns that extraColumns: add has given to each feed's table.
CREATE TABLE added_column (
  id INTEGER PRIMARY KEY, feed TEXT NOT NULL, name TEXT NOT NULL, type TEXT NOT NULL, heading TEXT NOT NULL,
  announced INTEGER NOT NULL DEFAULT 0) STRICT;

UPDATE archive_copy SET length = -1;
