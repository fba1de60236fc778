-- Times are milliseconds since 1970 in UTC.

-- A whole suite, from the moment that it starts.
CREATE TABLE attempts (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  user TEXT NOT NULL,
  task TEXT NOT NULL,
  trust TEXT NOT NULL,
  seed TEXT NOT NULL,
  options TEXT NOT NULL,
  state TEXT NOT NULL,
  created_at INTEGER NOT NULL
);
CREATE INDEX attempts_by_state ON attempts (state);

-- The score of an attempt. The last one counts.
CREATE TABLE judgings (
  number INTEGER PRIMARY KEY,
  attempt TEXT NOT NULL REFERENCES attempts (id) ON DELETE CASCADE,
  judged_at INTEGER NOT NULL,
  report TEXT NOT NULL
);
CREATE INDEX judgings_by_attempt ON judgings (attempt);

-- The long columns come last, so that a listing need not read them.
CREATE TABLE sessions (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  user TEXT NOT NULL,
  task TEXT NOT NULL,
  task_version INTEGER NOT NULL,
  attempt TEXT NOT NULL,
  case_index INTEGER,
  case_group TEXT NOT NULL,
  hidden INTEGER NOT NULL,
  verdict TEXT NOT NULL,
  score REAL NOT NULL,
  queries INTEGER NOT NULL,
  calls TEXT NOT NULL,
  trust TEXT NOT NULL,
  reported_by_client INTEGER NOT NULL,
  started_at INTEGER NOT NULL,
  ended_at INTEGER NOT NULL,
  message TEXT NOT NULL,
  answer TEXT NOT NULL,
  options TEXT NOT NULL,
  whole_case TEXT NOT NULL,
  transcript TEXT NOT NULL
);
CREATE INDEX sessions_by_user ON sessions (user);

-- What guests have stored, oldest first. Deleting a row deletes the record that it names.
CREATE TABLE guest_records (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL,
  size_bytes INTEGER NOT NULL
);
CREATE TABLE guest_usage (size_bytes INTEGER NOT NULL);
INSERT INTO guest_usage VALUES (0);

CREATE TRIGGER guest_record_added AFTER INSERT ON guest_records BEGIN
  UPDATE guest_usage SET size_bytes = size_bytes + new.size_bytes;
END;
CREATE TRIGGER guest_record_pruned AFTER DELETE ON guest_records BEGIN
  UPDATE guest_usage SET size_bytes = size_bytes - old.size_bytes;
  DELETE FROM sessions WHERE id = old.id;
  DELETE FROM attempts WHERE id = old.id;
END;
