-- A key is the username or the name, in a form that ignores letter case.
CREATE TABLE accounts (
  username TEXT PRIMARY KEY,
  username_key TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL,
  name_key TEXT NOT NULL,
  is_organiser INTEGER NOT NULL,
  password_hash TEXT NOT NULL
);
CREATE INDEX accounts_by_name ON accounts (name_key);

CREATE TABLE tokens (
  hash TEXT PRIMARY KEY,
  username TEXT NOT NULL REFERENCES accounts,
  created_at INTEGER NOT NULL
);
CREATE INDEX tokens_by_account ON tokens (username);

-- One row: the key, in hexadecimal, from which all ranked cases are derived.
CREATE TABLE ranked_key (key TEXT NOT NULL);

-- The definition is what the coach wrote; the rest is what organisers have done since.
CREATE TABLE contests (
  id TEXT PRIMARY KEY,
  definition TEXT NOT NULL,
  started_at INTEGER,
  extra_ms INTEGER NOT NULL DEFAULT 0,
  showing TEXT,
  frozen_at INTEGER
);

-- A contestant whose clock differs from the contest's.
CREATE TABLE clocks (
  contest TEXT NOT NULL REFERENCES contests,
  username TEXT NOT NULL REFERENCES accounts,
  window_start INTEGER,
  extra_ms INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (contest, username)
);

-- A question, or with no asker an announcement, whose text is in `answer`.
CREATE TABLE messages (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  contest TEXT NOT NULL REFERENCES contests,
  asker TEXT REFERENCES accounts,
  question TEXT NOT NULL,
  answer TEXT,
  is_public INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  answered_at INTEGER
);
CREATE INDEX messages_by_contest ON messages (contest);

-- What organisers did. The contest is empty for what concerns accounts.
CREATE TABLE acts (
  number INTEGER PRIMARY KEY,
  contest TEXT NOT NULL,
  actor TEXT NOT NULL,
  act TEXT NOT NULL,
  done_at INTEGER NOT NULL
);

-- A record is ranked if it has a contest. A guest's name may later become an account's, so
-- `by_account` says whose the record is.
ALTER TABLE sessions ADD contest TEXT NOT NULL DEFAULT '';
ALTER TABLE sessions ADD by_account INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD contest TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD by_account INTEGER NOT NULL DEFAULT 0;
CREATE INDEX attempts_by_contest ON attempts (contest);
CREATE INDEX attempts_by_contestant ON attempts (contest, user);

-- Of a ranked attempt: the report as its author sees it during the contest, and the few figures of
-- both reports that standings need.
ALTER TABLE judgings ADD sealed_report TEXT;
ALTER TABLE attempts ADD visible_points TEXT;
ALTER TABLE attempts ADD final_points TEXT;
