// Reads an event feed as a tool of CLICS does, and knows nothing of Parley's rules.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import Ajv from "ajv/dist/2020.js";

const collections = ["judgement-types", "languages", "problems", "groups", "teams", "submissions", "judgements", "awards"];

const required = {
  contest: ["id", "name", "duration", "scoreboard_type"],
  "judgement-types": ["id", "name", "penalty", "solved"],
  languages: ["id", "name", "entry_point_required", "extensions"],
  problems: ["id", "label", "name", "ordinal", "test_data_count"],
  groups: ["id", "name"],
  teams: ["id", "name", "label"],
  submissions: ["id", "language_id", "problem_id", "team_id", "time", "contest_time", "entry_point", "files"],
  judgements: ["id", "submission_id", "judgement_type_id", "start_time", "start_contest_time", "end_time", "end_contest_time"],
  awards: ["id", "citation", "team_ids"],
  state: ["started", "ended", "finalized", "end_of_updates"],
};

const references = {
  language_id: "languages", problem_id: "problems", team_id: "teams", team_ids: "teams", group_ids: "groups",
  submission_id: "submissions", judgement_type_id: "judgement-types",
};

// CLICS_SCHEMAS names the folder json-schema of icpc/ccs-specs, which no package has.
function schemaCheck(folder) {
  if (!folder) return () => {};
  const ajv = new Ajv({ strict: false, multipleOfPrecision: 9 });
  for (const name of readdirSync(folder)) ajv.addSchema(JSON.parse(readFileSync(join(folder, name), "utf8")), name);
  return (event) => {
    for (const [name, value] of [["event-feed", event], [event.type.replace(/s$/, ""), event.data]]) {
      assert.ok(ajv.validate(`${name}.json`, value), `${ajv.errorsText()}: ${JSON.stringify(event)}`);
    }
  };
}
const checkSchemas = schemaCheck(process.env.CLICS_SCHEMAS);

export function milliseconds(span) {
  const [, hours, minutes, seconds] = /^(0|[1-9]\d*):([0-5]\d):([0-5]\d\.\d{3})$/.exec(span) ?? assert.fail(`${span} is no relative time`);
  return Math.round((hours * 3600 + minutes * 60 + Number(seconds)) * 1000);
}

function checkEvent(feed, { type, id, data }) {
  for (const key of required[type]) assert.ok(key in data, `${type} lacks ${key}`);
  if (type !== "state") assert.match(data.id, /^\w([\w.-]{0,34}[\w-])?$/);
  assert.equal(id, collections.includes(type) ? data.id : null);
  for (const [key, collection] of Object.entries(references)) {
    for (const other of [data[key] ?? []].flat()) assert.ok(feed[collection].has(other), `${other} is not among the ${collection} yet`);
  }
  const { contest } = feed;
  if (type === "contest") assert.equal("penalty_time" in data, data.scoreboard_type === "pass-fail");
  if (type === "submissions") {
    assert.ok(milliseconds(data.contest_time) < milliseconds(contest.duration), "a tool drops what comes after the end");
    assert.equal(data.time, new Date(Date.parse(contest.start_time) + milliseconds(data.contest_time)).toISOString());
  }
  if (type === "judgements" && contest.scoreboard_type === "score") {
    const problem = feed.problems.get(feed.submissions.get(data.submission_id).problem_id);
    assert.ok(data.score >= 0 && data.score <= problem.max_score, `${data.score} of ${problem.max_score}`);
  }
}

// Checks the feed, and gives {contest, state}, and a Map by id for each collection.
export function readFeed(text) {
  const feed = Object.fromEntries(collections.map((type) => [type, new Map()]));
  assert.ok(text.endsWith("\n"));
  for (const event of text.trimEnd().split("\n").map((line) => JSON.parse(line))) {
    checkSchemas(event);
    checkEvent(feed, event);
    if (event.id === null) {
      feed[event.type] = event.data;
    } else {
      assert.ok(!feed[event.type].has(event.id), `${event.id} is there twice`);
      feed[event.type].set(event.id, event.data);
    }
  }
  const times = ["started", "frozen", "ended", "finalized"].map((key) => feed.state[key]).filter(Boolean);
  assert.deepEqual(times, [...times].sort());
  return feed;
}

// In order of time, each with its judgement and that one's type, if it has one.
export function submissionsOf(feed) {
  const judgements = new Map([...feed.judgements.values()].map((judgement) => [judgement.submission_id, judgement]));
  assert.equal(judgements.size, feed.judgements.size);
  return [...feed.submissions.values()].map((submission) => {
    const judgement = judgements.get(submission.id);
    const type = feed["judgement-types"].get(judgement?.judgement_type_id);
    return { ...submission, minute: Math.floor(milliseconds(submission.contest_time) / 60_000), judgement, type };
  }).sort((one, other) => milliseconds(one.contest_time) - milliseconds(other.contest_time));
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// The best single judgement that solves. `cost` is Parley's extension.
function scoredCell(submissions) {
  const judgements = submissions.filter(({ type }) => type?.solved).map(({ judgement }) => judgement);
  const costs = judgements.flatMap(({ cost }) => cost ?? []);
  return { score: Math.max(0, ...judgements.map(({ score }) => score)), penalty: costs.length > 0 ? Math.min(...costs) : 0, minute: 0 };
}

// Parley shows a solve as 100 points.
function solvedCell(submissions, contest) {
  const first = submissions.findIndex(({ type }) => type?.solved);
  if (first < 0) return { score: 0, penalty: 0, minute: 0 };
  const { minute } = submissions[first];
  const rejected = submissions.slice(0, first).filter(({ type }) => type?.penalty).length;
  return { score: 100, penalty: minute + rejected * milliseconds(contest.penalty_time) / 60_000, minute };
}

// Rows of {label, rank, score, penalty, cells}, of the submissions before `until`, in milliseconds.
export function standingsOf(feed, until = Infinity) {
  const cellOf = feed.contest.scoreboard_type === "score" ? scoredCell : solvedCell;
  const submissions = submissionsOf(feed).filter(({ contest_time }) => milliseconds(contest_time) < until);
  const problems = [...feed.problems.values()].sort((one, other) => one.ordinal - other.ordinal);
  const rows = [...feed.teams.values()].map(({ id, label }) => {
    const cells = problems.map((problem) => cellOf(submissions.filter((each) => each.team_id === id && each.problem_id === problem.id), feed.contest));
    const [score, penalty] = ["score", "penalty"].map((key) => sum(cells.map((cell) => cell[key])));
    return { label, score, penalty, last: Math.max(...cells.map(({ minute }) => minute)), cells };
  });
  const lead = (one, other) => one.score - other.score || other.penalty - one.penalty || other.last - one.last;
  return rows.map((row) => ({ ...row, rank: 1 + rows.filter((other) => lead(other, row) > 0).length }));
}
