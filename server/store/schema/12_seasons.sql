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

-- An account's own clock on a finished contest. Its attempts and their sessions name the contest,
-- and are virtual.
CREATE TABLE sittings (
  contest TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
  username TEXT NOT NULL REFERENCES accounts ON UPDATE CASCADE ON DELETE CASCADE,
  started_at INTEGER NOT NULL,
  ends_at INTEGER NOT NULL,
  PRIMARY KEY (contest, username)
) WITHOUT ROWID;
CREATE INDEX sittings_by_account ON sittings (username, ends_at);
ALTER TABLE attempts ADD is_virtual INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD is_virtual INTEGER NOT NULL DEFAULT 0;

-- An upsolve is practice that has points, as a ranked attempt does. It meets the cases of
-- `upsolved_contest`, and counts for each contest that has a row here. It is kept once it has
-- improved on her earlier ones.
ALTER TABLE attempts ADD upsolved_contest TEXT NOT NULL DEFAULT '';
CREATE TABLE upsolves (
  attempt TEXT NOT NULL REFERENCES attempts (id) ON DELETE CASCADE,
  contest TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
  is_kept INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (attempt, contest)
) WITHOUT ROWID;
CREATE INDEX upsolves_by_contest ON upsolves (contest, is_kept);

DROP TRIGGER practice_record_pruned;
CREATE TRIGGER practice_record_pruned AFTER DELETE ON practice_records BEGIN
  UPDATE practice_usage SET size_bytes = size_bytes - old.size_bytes WHERE username = old.username;
  DELETE FROM sessions WHERE id = old.id;
  DELETE FROM attempts
  WHERE id = old.id AND NOT EXISTS (SELECT 1 FROM upsolves WHERE attempt = old.id AND is_kept);
END;

-- An earlier upload that met all of a package's cases after its contest was an upsolve too. One to a
-- built-in task met other cases, and has their seed.
CREATE TEMP TABLE whole_uploads AS
SELECT id, user, task, created_at, report FROM attempts
JOIN uploads ON uploads.attempt = id
JOIN judgings ON judgings.number = (SELECT max(number) FROM judgings WHERE attempt = id)
WHERE contest = '' AND by_account AND state = 'done' AND seed = '' AND single_case = ''
  AND report ->> 'samples_only' IS NULL AND json_array_length(report, '$.cases') > 0
  AND user IN (SELECT username FROM accounts WHERE NOT is_organiser);
INSERT INTO upsolves
SELECT DISTINCT whole_uploads.id, contests.id, 1
FROM contests, json_each(definition, '$.tasks') AS entry
JOIN whole_uploads ON task = entry.value ->> 'id'
WHERE created_at >= coalesce(started_at, definition ->> 'start_ms') + (definition ->> 'duration_ms')
  + extra_ms;
UPDATE attempts SET upsolved_contest = upsolved.contest, visible_points = points, final_points = points
FROM (
  SELECT id, (SELECT max(contest) FROM upsolves WHERE attempt = id) AS contest, json_patch(
    json_object('verdict', report ->> 'verdict', 'score', report ->> 'score',
      'max_score', coalesce((SELECT sum(value ->> 'max_score') FROM json_each(report, '$.groups')), 100),
      'groups', json((SELECT json_group_array(value ->> 'score') FROM json_each(report, '$.groups')))),
    CASE WHEN report ->> 'goal' IS NOT 'lowest' THEN '{}'
      WHEN report ->> 'verdict' IN ('accepted', 'partial')
      THEN json_object('score', 100, 'groups', json_array(100), 'cost', report ->> 'score')
      ELSE json_object('score', 0, 'groups', json_array(0)) END) AS points
  FROM whole_uploads
) AS upsolved
WHERE attempts.id = upsolved.id AND upsolved.contest IS NOT NULL;
DROP TABLE whole_uploads;

-- For an account's history.
CREATE INDEX attempts_by_author ON attempts (user, created_at) WHERE by_account;
CREATE INDEX games_by_author ON sessions (user, started_at) WHERE attempt = '';
CREATE INDEX shares_by_reader ON shares (reader);

-- What `serve --contest` last read of a contest that was deleted, so that it stays deleted.
CREATE TABLE deleted_contests (id TEXT PRIMARY KEY, file_definition TEXT NOT NULL);

ALTER TABLE clocks ADD is_self_started INTEGER NOT NULL DEFAULT 0;

-- Each list of contests counts these.
CREATE INDEX failed_rejudgings ON attempts (contest, rejudge_failed) WHERE rejudge_failed;

-- By the account's rowid, which outlasts a change of the username.
CREATE TABLE draft_keys (account INTEGER PRIMARY KEY, key TEXT NOT NULL);
INSERT INTO draft_keys SELECT rowid, lower(hex(randomblob(32))) FROM accounts;
CREATE TRIGGER account_added AFTER INSERT ON accounts BEGIN
  INSERT INTO draft_keys VALUES (new.rowid, lower(hex(randomblob(32))));
END;

-- Who judged it, and its hidden cases. Empty if that is not known.
ALTER TABLE judgings ADD worker TEXT NOT NULL DEFAULT '';
ALTER TABLE judgings ADD hidden_worker TEXT NOT NULL DEFAULT '';
ALTER TABLE previews ADD worker TEXT NOT NULL DEFAULT '';
