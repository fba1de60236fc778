// What a package's solvers are given, when, and that they get nothing else of it.
import assert from "node:assert/strict";
import { test } from "node:test";

import { contestToml, startContest } from "./support/contest.mjs";
import { interactivePackage, plainPackage, writePackage, zipPackage } from "./support/packages.mjs";
import { parleyServer, temporaryFolder } from "./support/programs.mjs";
import { assertFits } from "./support/schema.mjs";
import { startServer } from "./support/server.mjs";
import { illustratedPackage, oddName, picture } from "./support/statements.mjs";

const guess = "/api/v1/tasks/guess";
const named = (kind, name) => `${guess}/${kind}?name=${encodeURIComponent(name)}`;
const legacy = { "problem.yaml": "limits: {time_limit: 3}\n", "statement/problem.en.md": null };

test("a package's statements and files", async (t) => {
  const others = {
    old: plainPackage({ ...legacy, "problem_statement/problem.tex": "\\problemname{Old Sum}\nAdd in \\timelimit{} s.", "problem_statement/problem.md": "A copy." }),
    talk: interactivePackage({ ...legacy, "problem.yaml": `validation: custom interactive\n${legacy["problem.yaml"]}` }),
    shown: plainPackage({ "data/sample/1.in.statement": "two two\n", "data/sample/1.in.download": "2  2\n", "data/sample/1.out": "+4\n" }),
    printed: plainPackage({ ...legacy, "problem.pdf": "%PDF-1.4" }),
    linked: plainPackage({ "problem.pdf": { link: `${writePackage(t, { "other.pdf": "%PDF-1.4" })}/other.pdf` } }),
  };
  const paths = [await zipPackage(t, illustratedPackage(), "guess"), ...Object.entries(others).map(([id, files]) => writePackage(t, files, id))];
  const server = await startServer(t, { judges: 1, args: paths.flatMap((path) => ["--task", path]) });
  const task = (id) => server.get(`/api/v1/tasks/${id}`);

  await t.test("each language has its title and its kind, English first", async () => {
    const json = await task("guess");
    assertFits("package_task", json);
    assert.deepEqual(json.statements, [
      { language: "en", title: "Guess", has_text: true, has_pdf: false },
      { language: "de", title: "Guess", has_text: false, has_pdf: true },
      { language: "sl", title: "Ugani", has_text: true, has_pdf: false },
    ]);
    const slovene = await server.get(`${guess}/statements/sl`);
    assertFits("statement", slovene);
    assert.match(slovene.statement, /^# Ugani\n\nUgani v \$20\$ \*\*poskusih\*\*: tries [^]*!\[\]\(pictures\/dot.svg\)[^]*Sample interaction 2/);
  });

  await t.test("Markdown has its constants, and its samples where it says", async () => {
    const { statement } = await task("guess");
    assert.match(statement, /^# Guess\n\nFind a number of \$1..N\$ in 20 guesses/);
    assert.match(statement, /```interaction\n<10\n>7\n<correct\n```\n+Between the samples[^]*Sample interaction 2\n\n````interaction/);
  });

  await t.test("a legacy statement is LaTeX in English, and names the task", async () => {
    const { title, statement, attachments } = await task("old");
    assert.equal(title, "Old Sum");
    assert.equal(statement, "# Old Sum\n\nAdd in 3 s.\n\n### Sample input 1\n\n```\n2 2\n```\n\n### Sample output 1\n\n```\n4\n```\n");
    assert.deepEqual(attachments, ["sample/1.ans", "sample/1.in"]);
  });

  await t.test("a legacy interactor's files are not shown", async () => {
    const { statement, attachments } = await task("talk");
    assert.deepEqual([statement, attachments], ["# talk\n\nThis task's package has no statement.\n", []]);
  });

  await t.test("a sample may be shown and given out as other files", async () => {
    assert.match((await task("shown")).statement, /```\ntwo two\n```[^]*```\n\+4\n```/);
    const download = async (name) => (await server.request(`/api/v1/tasks/shown/attachment?name=sample/${name}`)).text;
    assert.deepEqual([await download("1.in"), await download("1.ans")], ["2  2\n", "+4\n"]);
  });

  await t.test("a statement that is only a PDF says where it is", async () => {
    const [path] = /\/api\/\S+pdf/.exec((await task("printed")).statement);
    const { text, headers } = await server.request(path);
    assert.deepEqual([text, headers.get("content-type")], ["%PDF-1.4", "application/pdf"]);
    assert.match(headers.get("content-disposition"), /^inline; filename="printed.en.pdf"/);
  });

  await t.test("no picture or attachment can run as a page, or add a header", async () => {
    const { images, attachments } = await task("guess");
    assert.deepEqual([images, attachments.length], [["pictures/dot.svg"], 2]);
    const image = await server.request(named("image", images[0]));
    const page = await server.request(named("attachment", attachments[0]));
    assert.deepEqual([image.text, image.headers.get("content-type")], [picture, "image/svg+xml"]);
    assert.equal(page.headers.get("content-type"), "application/octet-stream");
    for (const { headers } of [image, page]) {
      assert.match(headers.get("content-security-policy"), /^sandbox; default-src 'none'/);
      assert.equal(headers.get("x-content-type-options"), "nosniff");
      assert.match(headers.get("content-disposition"), /^attachment; filename="[\w.-]+"; filename\*=UTF-8''[\w.%-]+$/);
    }
    const sent = decodeURIComponent(page.headers.get("content-disposition").split("''")[1]);
    assert.deepEqual([sent, sent.slice(-8)], [attachments[0], oddName.slice(-8)]);
  });

  await t.test("nothing else of a package is served", async () => {
    const names = ["", "solution.pdf", "unused.png", "problem.sl.tex", "sample/1.in", "../data/secret/1.in", "sample/../secret/1.in", "../problem.yaml"];
    const elsewhere = [`${guess}/statements/fr`, `${guess}/statements/en/pdf`, "/api/v1/tasks/linked/statements/en/pdf", "/api/v1/tasks/cards/image"];
    for (const path of [...names.flatMap((name) => [named("image", name), named("attachment", name)]), ...elsewhere]) {
      assert.equal((await server.request(path)).status, 404, path);
    }
  });
});

test("a contest's package is closed until the contest starts", async (t) => {
  const contest = { tasks: [{ package: writePackage(t, illustratedPackage(), "guess") }] };
  const { users, organiser, spectator, setClock } = await startContest(t, { contest, minute: -5, judges: 1, usernames: ["ana"] });
  const paths = ["", "/starters", "/statements/sl", "/statements/de/pdf", "/image?name=pictures/dot.svg", "/attachment?name=tool.py"];
  const assertOpen = async (person, isOpen) => {
    for (const path of paths) assert.equal((await person.request(guess + path)).status, isOpen ? 200 : 403, path);
    assert.equal((await person.get("/api/v1/tasks")).tasks.some(({ id }) => id === "guess"), isOpen);
    assert.equal((await person.request("/api/v1/tasks/none")).json.message.includes("guess"), isOpen);
  };
  await assertOpen(spectator, false);
  await assertOpen(users.ana, false);
  await assertOpen(organiser, true);
  assert.equal((await organiser.get(guess)).needs_token, true);
  setClock(0);
  await assertOpen(spectator, true);
  assert.equal((await users.ana.get(guess)).needs_token, false);

  const json = { toml: contestToml({ id: "again", tasks: [{ id: "guess" }] }) };
  assertFits("new_contest", json);
  assert.equal((await organiser.get("/api/v1/contests", { json })).id, "again");
});

test("a statement beyond a limit is refused by its name", async (t) => {
  const sources = [
    ["{".repeat(100), /problem\.sl\.tex: groups, environments and macros may be 40 deep/],
    ["x".repeat(2 ** 20 + 1), /problem\.sl\.tex: it is larger than the limit of 1 MiB/],
  ];
  for (const [source, message] of sources) {
    const path = writePackage(t, plainPackage({ "statement/problem.sl.tex": source }));
    const { status, stderr } = await parleyServer(["serve", "--listen", "127.0.0.1:0", "--data", temporaryFolder(t), "--task", path]);
    assert.notEqual(status, 0);
    assert.match(stderr, message);
  }
});
