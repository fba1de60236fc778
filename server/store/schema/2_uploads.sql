-- An attempt whose program the server runs.
CREATE TABLE uploads (
  attempt TEXT PRIMARY KEY REFERENCES attempts (id) ON DELETE CASCADE,
  stdio INTEGER NOT NULL,
  single_case TEXT NOT NULL,        -- empty for a whole suite
  starts INTEGER NOT NULL DEFAULT 0 -- how often judging has begun and not been stopped cleanly
);

CREATE TABLE sources (
  attempt TEXT NOT NULL REFERENCES attempts (id) ON DELETE CASCADE,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  text TEXT NOT NULL,
  PRIMARY KEY (attempt, position)
);

ALTER TABLE sessions ADD cpu_time_ms INTEGER;
ALTER TABLE sessions ADD peak_memory_kib INTEGER;
ALTER TABLE sessions ADD debug_output TEXT NOT NULL DEFAULT '';
