// The organisers' routes to the library, on a running server.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";

import { assertHas, eventually, inTime } from "./support/checks.mjs";
import { contestToml, startContest } from "./support/contest.mjs";
import { addZip, ended, libraryPath, sendZip } from "./support/library_routes.mjs";
import { win } from "./support/moves.mjs";
import { plainPackage, sumSolutions, testData, within, zipPackage } from "./support/packages.mjs";
import { defer, temporaryFolder } from "./support/programs.mjs";
import { assertFits } from "./support/schema.mjs";

const python = (text, fields) => ({ task: "sum", contest: undefined, files: [{ name: "a.py", text }], ...fields });

test("an organiser keeps the library through its routes", async (t) => {
  const { server, organiser, spectator, users: { ana } } = await startContest(t, { judges: 1 });
  const change = (what, id = "sum") => organiser.request(`${libraryPath}/tasks/${id}/${what}`, { json: {} });
  const listed = async (id) => {
    const library = await organiser.get(libraryPath);
    assertFits("library", library);
    return library.tasks.find((task) => task.id === id);
  };
  const statementStatus = async (person) => (await person.request("/api/v1/tasks/sum")).status;
  const scratchFiles = () => readdirSync(join(server.data, "scratch"), { recursive: true });
  // It is larger than any other request may be.
  const files = plainPackage({ "attachments/noise.txt": randomBytes(2 << 20).toString("hex") });
  const zip = await zipPackage(t, within("sum", files), "Sum");

  await t.test("a zip is added and checked, and is closed to students", async () => {
    const job = await addZip(organiser, zip);
    assertHas(job, { kind: "add", name: "Sum.zip", state: "done", task: "sum", version: 1, change: "new_task" });
    assert.deepEqual(job.solutions.map(({ verdict, as_expected }) => [verdict, as_expected]), [["accepted", true], ["wrong_answer", true]]);
    assertHas(await listed("sum"), { title: "Sum", published: false, contests: [], check_ok: true });
    assert.deepEqual([await statementStatus(organiser), await statementStatus(ana)], [200, 403]);
    assert.deepEqual(scratchFiles(), []);
  });

  await t.test("a contest can name it, and her own upload meets every case before that starts", async () => {
    const toml = contestToml({ id: "later", tasks: [{ id: "sum" }] }).replace(/^start = .*\n/m, "");
    await organiser.get("/api/v1/contests", { json: { toml } });
    assertHas(await listed("sum"), { contests: ["later"] });
    const attempt = await organiser.judged(await organiser.upload("", python(sumSolutions.wrong)));
    assertHas(attempt, { verdict: "wrong_answer", task_version: 1 });
    assert(!attempt.samples_only);
    const session = `/api/v1/sessions/${attempt.cases[1].id}`;
    assert.match((await organiser.request(session)).text, /70001 80002/);

    const share = () => organiser.request(`/api/v1/attempts/${attempt.id}/share`, { json: {} });
    assert.equal((await share()).status, 403);
    await organiser.get("/api/v1/contests/later/acts", { json: { action: "start" } });
    assert.equal((await share()).status, 403);
    for (const person of [ana, spectator]) assert.equal((await person.request(session)).status, 404);
    assert((await ana.upload("", python(sumSolutions.wrong))).samples_only);
    assert.match((await change("remove")).json.message, /contest later needs sum/);
    await organiser.get("/api/v1/contests/later/acts", { json: { action: "end" } });
  });

  await t.test("its export is the same task, and a changed zip is a new version", async () => {
    const response = await fetch(`${server.url}${libraryPath}/tasks/sum/export`, { headers: { authorization: `Bearer ${organiser.token}` } });
    const exported = join(temporaryFolder(t), "sum.zip");
    writeFileSync(exported, Buffer.from(await response.arrayBuffer()));
    assert(statSync(exported).size > 1 << 20);
    assertHas(await addZip(organiser, exported), { version: 1, change: "unchanged" });

    const changed = await zipPackage(t, plainPackage(testData({ "secret/2": ["1 1", 3] })), "sum (1)");
    const job = await addZip(organiser, changed, { id: "sum" });
    assertHas(job, { state: "done", version: 2, change: "new_version" });
    assertHas(job.solutions[0], { verdict: "wrong_answer", as_expected: false });
    assertHas(await listed("sum"), { check_ok: false });
    assertHas(await ended(organiser, await change("check")), { kind: "check", version: 2, solutions: job.solutions });
  });

  await t.test("it is published, closed and removed", async () => {
    await addZip(organiser, await zipPackage(t, plainPackage(), "other"));
    for (const [what, status] of [["publish", 200], ["unpublish", 403], ["remove", 404]]) {
      assert.equal((await change(what, "other")).status, 200);
      assert.equal((await spectator.request("/api/v1/tasks/other")).status, status, what);
    }
    assert.equal((await change("publish", "other")).status, 404);
    assert.equal((await change("remove", "cards")).status, 403);
  });

  await t.test("a broken zip is told by its file and cause", async () => {
    const junk = join(temporaryFolder(t), "junk.zip");
    writeFileSync(junk, "not a zip");
    const unanswered = await zipPackage(t, plainPackage({ "data/secret/1.ans": null }), "broken");
    for (const [file, error] of [[junk, /^junk\.zip: .*cannot be read/], [unanswered, /^broken\.zip: data\/secret\/1\./]]) {
      const job = await addZip(organiser, file);
      assert.equal(job.state, "failed");
      assert.match(job.error, error);
      assert(!job.error.includes(server.data), job.error);
    }
    for (const query of [{ name: "../a.zip" }, { name: "" }, { time_limit: "1,5" }])
      assert.equal((await sendZip(organiser, junk, query)).status, 400);
    assert.equal(await listed("broken"), undefined);

    const inHaskell = { "submissions/accepted/right.py": null, "submissions/wrong_answer/wrong.py": null, "submissions/accepted/a.hs": "" };
    const unchecked = await addZip(organiser, await zipPackage(t, plainPackage(inHaskell), "haskell"));
    assertHas(unchecked, { task: "haskell", change: "new_task" });
    assert.match(unchecked.error, /^it is in the library, but cannot be checked: .*a\.hs/);
  });

  await t.test("a body is refused before it comes, and one that is cut leaves nothing", async () => {
    const begin = (person, header) => {
      const socket = connect(server.port, "127.0.0.1");
      defer(t, () => socket.destroy());
      const token = person.token ? `Authorization: Bearer ${person.token}\r\n` : "";
      socket.write(`POST ${libraryPath}/tasks?name=a.zip HTTP/1.1\r\n${token}Expect: 100-continue\r\n${header}\r\n\r\n`);
      return inTime(once(socket, "data"), "an answer").then(([reply]) => [Number(String(reply).split(" ")[1]), socket]);
    };
    for (const [person, header, status] of [
      [spectator, "Content-Length: 9000000", 401],
      [ana, "Content-Length: 9000000", 403],
      [organiser, `Content-Length: ${2 ** 31 + 1}`, 413],
      [organiser, "Transfer-Encoding: chunked", 411],
    ])
      assert.equal((await begin(person, header))[0], status);
    assert.deepEqual(scratchFiles(), []);

    const [status, socket] = await begin(organiser, "Content-Length: 9000000");
    assert.equal(status, 100);
    socket.write(Buffer.alloc(3 << 20));
    const received = () => statSync(join(server.data, "scratch", scratchFiles().find((name) => name.endsWith("a.zip")))).size;
    await eventually(() => received() >= 2 << 20, "the body to reach the disk");
    await win(await server.guest());
    socket.destroy();
    await eventually(() => readdirSync(join(server.data, "scratch")).length === 0, "the cut zip to be removed");
  });
});
