-- A removed account keeps its row, for the standings that it is in.
ALTER TABLE accounts ADD state TEXT NOT NULL DEFAULT 'active';

-- A key is the group's name in a form that ignores letter case.
CREATE TABLE memberships (
  username TEXT NOT NULL REFERENCES accounts,
  group_key TEXT NOT NULL,
  group_name TEXT NOT NULL,
  PRIMARY KEY (username, group_key)
) WITHOUT ROWID;

ALTER TABLE contests ADD is_archived INTEGER NOT NULL DEFAULT 0;
