// The route that takes submissions, and what the store keeps of them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertHas } from "./support/checks.mjs";
import { root, temporaryFolder } from "./support/programs.mjs";
import { assertFits } from "./support/schema.mjs";
import { startServer } from "./support/server.mjs";
import { judgeCase } from "./support/solutions.mjs";
import { post, reaching, runSql, select, sleeper, submission, upload } from "./support/uploads.mjs";

const file = (fields) => ({ files: [{ name: "a.c", ...fields }] });
const ofSize = (bytes) => file({ text: `${sleeper(0)}//`.padEnd(bytes, "\x01") });
const headers = (count) => Array.from({ length: count }, (_, i) => ({ name: `h${i}.h`, text: "" }));

const refusals = [
  [{ task: undefined }, 400, "bad_message", /"task"/],
  [{ task: "chess" }, 404, "unknown_task", /chess/],
  [{ name: undefined }, 400, "bad_message", /name/],
  [{ stdio: "yes" }, 400, "bad_message", /"stdio"/],
  [{ seed: "s".repeat(65537) }, 400, "bad_message", /"seed" may have 65536 bytes/],
  [{ case: { n: 2 } }, 400, "bad_case", /"n"/],
  [{ options: { speed: 1 } }, 400, "bad_case", /speed/],
  [{ files: "a.c" }, 400, "bad_message", /"files"/],
  [{ files: [7] }, 400, "bad_message", /bad file/],
  [{ files: [] }, 400, "bad_source", /no source/],
  [file({}), 400, "bad_message", /"text"/],
  [file({ base64: "not base64!" }), 400, "bad_message", /not base64/],
  [file({ base64: "", text: "" }), 400, "bad_message", /together/],
  [file({ text: "a\0" }), 400, "bad_source", /not UTF-8/],
  [file({ name: "../a.c", text: "" }), 400, "bad_source", /plain file name/],
  [file({ name: "a.hs", text: "" }), 400, "bad_source", /a\.hs/],
  [{ files: [...headers(1), ...headers(1)] }, 400, "bad_source", /two files/],
  [{ files: headers(33) }, 413, "too_large", /32 files/],
  [ofSize((256 << 10) + 1), 413, "too_large", /256 KiB/],
];

test("a bad submission is refused with its cause and is not stored, and one at the limits is judged", async (t) => {
  const server = await startServer(t, { judges: 1 });
  for (const [fields, status, code, message] of refusals) {
    const response = await post(server, submission(fields));
    assert.deepEqual([response.status, response.json.code], [status, code], response.text);
    assert.match(response.json.message, message);
  }
  for (const body of ["", "{", "[]", "[".repeat(30_000)]) {
    const response = await server.request("/api/v1/submissions", { method: "POST", body });
    assert.deepEqual([response.status, response.json.code], [400, "bad_message"]);
  }
  assert.equal((await post(server, submission(ofSize(2 << 20)))).status, 413);
  assert.deepEqual(await select(server.data, "SELECT count(*) FROM attempts"), [[0]]);

  const receipt = await upload(server, { files: [...ofSize(256 << 10).files, ...headers(31)] });
  assertHas(await reaching("done", server, receipt), { verdict: "accepted", user: "ana" });
});

test("source that is not UTF-8 is given back byte for byte", async (t) => {
  const server = await startServer(t, { judges: 1 });
  const base64 = Buffer.from(`${sleeper(0)}// caf\xe9\n`, "latin1").toString("base64");
  const header = { name: "b.h", text: "// café\n" };
  const { id } = await upload(server, { files: [{ name: "a.c", base64 }, header] });
  const { files } = await server.get(`/api/v1/attempts/${id}/source`);
  assert.deepEqual(files, [{ name: "a.c", text: `${sleeper(0)}// caf\ufffd\n`, base64 }, header]);
});

test("with --judges 0 uploads are refused, and remote play goes on", async (t) => {
  const server = await startServer(t, { judges: 0 });
  const { status, json } = await post(server, submission());
  assert.deepEqual([status, json.code], [503, "unavailable"]);
  assert.match(json.message, /--judges 0.*Remote play still works/);
  const judge = await server.get("/api/v1/judge");
  assertFits("judge_status", judge);
  assert.equal(judge.sandbox.works, false);
  assert.equal((await judgeCase(t, server, { "a.c": sleeper(0) }, { stdio: true })).verdict, "accepted");
});

test("guests' sources count towards the quota, and are pruned with their attempts", async (t) => {
  const server = await startServer(t, { judges: 1, args: ["--guest-quota-mib", "1"] });
  const ids = [];
  for (let i = 0; i < 6; i++) ids.push((await reaching("done", server, await upload(server, ofSize(250 << 10)))).id);
  // Four fit in the quota. Pruning comes before each write, so the newest is there as well.
  for (const table of ["sources", "uploads", "judgings"]) {
    const kept = await select(server.data, `SELECT attempt FROM ${table} ORDER BY rowid`);
    assert.deepEqual(kept.flat(), ids.slice(1), table);
  }
  assert.equal((await server.request(`/api/v1/attempts/${ids[0]}`)).status, 404);
});

test("a database of the first schema step keeps every row, and takes uploads", async (t) => {
  const data = temporaryFolder(t);
  const report = { id: "a1", task: "cards", verdict: "accepted", score: 100, trust: "remote", groups: [], cases: [] };
  await runSql(
    data,
    `${readFileSync(join(root, "server/store/schema/1_results.sql"), "utf8")}
    INSERT INTO attempts VALUES (1, 'a1', 'Žan', 'cards', 'remote', 's', '{}', 'done', 1000);
    INSERT INTO judgings VALUES (1, 'a1', 3000, '${JSON.stringify(report)}');
    INSERT INTO sessions VALUES (1, 's1', 'Žan', 'cards', 1, 'a1', 0, '1', 0, 'accepted', 100, 1, '{"guess":1}',
      'remote', 0, 1000, 2000, 'found', 'at 6', '{}', '{"S":1}', '[]');
    INSERT INTO guest_records VALUES (1, 's1', 600), (2, 'a1', 700);
    PRAGMA user_version = 1;`,
  );
  const tables = ["attempts", "judgings", "sessions", "guest_records", "guest_usage"];
  const columnsOf = async (table) => (await select(data, `SELECT name FROM pragma_table_info('${table}')`)).flat();
  const queries = await Promise.all(tables.map(async (table) => `SELECT ${await columnsOf(table)} FROM ${table}`));
  const rows = () => Promise.all(queries.map((query) => select(data, query)));
  const before = await rows();

  const server = await startServer(t, { data, judges: 1 });
  assert.deepEqual(await rows(), before);
  assertHas(await server.get("/api/v1/attempts/a1"), { ...report, user: "Žan" });
  const record = await server.get("/api/v1/sessions/s1");
  assertHas(record, { verdict: "accepted", calls: { guess: 1 }, case: { S: 1 }, answer: "at 6" });
  assert(!("cpu_time_ms" in record));
  assertHas(await reaching("done", server, await upload(server)), { verdict: "accepted" });
});
