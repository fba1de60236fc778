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

-- The accounts that there were when a contest ended, with their groups of that time, a line each.
-- Its standings are made of these.
CREATE TABLE rolls (
  contest TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
  username TEXT NOT NULL REFERENCES accounts,
  group_names TEXT,
  PRIMARY KEY (contest, username)
) WITHOUT ROWID;
INSERT INTO rolls SELECT id, username, NULL FROM contests, accounts
WHERE accounts.rowid <= account_count AND NOT is_organiser;
ALTER TABLE contests ADD has_roll INTEGER NOT NULL DEFAULT 0;
UPDATE contests SET has_roll = account_count IS NOT NULL;
ALTER TABLE contests DROP account_count;

-- Those who took part in a contest, and then left its groups or were removed.
CREATE TABLE kept_contestants (
  contest TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
  username TEXT NOT NULL REFERENCES accounts,
  PRIMARY KEY (contest, username)
) WITHOUT ROWID;

-- What an account was called before it was renamed.
CREATE TABLE former_names (
  username TEXT NOT NULL REFERENCES accounts,
  former_username TEXT NOT NULL,
  former_name TEXT NOT NULL
);
