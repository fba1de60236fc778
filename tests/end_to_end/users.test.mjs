// `parley-server users`.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Person } from "./support/contest.mjs";
import { bin, parleyServer, root, run, temporaryFolder } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";

const roster = (name) => join(root, "tests/end_to_end/rosters", name);
const users = (data, args, input) => parleyServer(["users", ...args, "--data", data], { input });
const withoutPasswords = (csv) => csv.replace(/,[a-z]{6}\d{3}$/gm, "");
const passwordIn = (csv) => csv.trim().split(",").at(-1);
const heading = "username,name,password\n";

for (const file of ["clean.csv", "excel-semicolons.csv", "other-columns.csv", "pasted.tsv", "title-and-blank-rows.csv"]) {
  test(`${file} gives the four accounts, in a new data folder`, async (t) => {
    const { status, stdout, stderr } = await users(join(temporaryFolder(t), "new"), ["import", roster(file)]);
    assert.equal(status, 0, stderr);
    const rows = `student01,Šola Čebelica 1\nstudent02,Žltý ľadovec 2\nstudent03,"Team ""A"", row 3"\nstudent04,'=1+1\n`;
    assert.equal(withoutPasswords(stdout), heading + rows);
  });
}

for (const [file, message] of [
  ["windows-1250.csv", /not UTF-8.*save it as "CSV UTF-8"/],
  ["duplicate.csv", /line 6.*Student02.*line 3/],
  ["missing.csv", /cannot read .*missing.csv: No such file/],
  [".", /cannot read .*Is a directory/],
]) {
  test(`importing ${file} changes nothing, and says why`, async (t) => {
    const data = join(temporaryFolder(t), "new");
    const { status, stdout, stderr } = await users(data, ["import", roster(file)]);
    assert.deepEqual([status, stdout, existsSync(data)], [2, "", false]);
    assert.match(stderr, message);
  });
}

test("importing again, on a running server, adds the new rows and resets nobody", async (t) => {
  const server = await startServer(t);
  const first = await users(server.data, ["import", "-"], "Иван Петров\n");
  const second = await users(server.data, ["import", "-"], "Ana Kovač\nИван Петров\nИван Петров\n");
  assert.equal(withoutPasswords(second.stdout), `${heading}ana.kovac,Ana Kovač\nivan.petrov2,Иван Петров\n`);
  assert.match(second.stderr, /Added 2 accounts; 1 existed/);
  await Person.logIn(server, { username: "ivan.petrov", password: passwordIn(first.stdout) });
});

test("passwords that cannot be printed are not stored", async (t) => {
  const data = temporaryFolder(t);
  const command = [join(bin, "parley-server"), "users", "import", roster("clean.csv"), "--data", data];
  const { status, stderr } = await run("sh", ["-c", '"$@" > /dev/full', "sh", ...command]);
  assert.equal(status, 2);
  assert.match(stderr, /cannot write the passwords.*nothing was changed/);
  assert.doesNotMatch((await users(data, ["list"])).stdout, /student/);
});

test("an account is added, revoked and reset on a running server", async (t) => {
  const server = await startServer(t);
  const added = await users(server.data, ["add", "coach", "--name", "Ms Kos", "--organiser"]);
  const account = { username: "coach", password: passwordIn(added.stdout) };
  assert.match((await users(server.data, ["list"])).stdout, /coach +Ms Kos +organiser/);
  assert.match((await users(server.data, ["add", "Coach"])).stderr, /an account "Coach" already/);
  assert.match((await users(server.data, ["reset", "nobody"])).stderr, /no account "nobody"/);
  let output;
  for (const command of ["revoke", "reset"]) {
    const coach = await Person.logIn(server, account);
    output = await users(server.data, [command, "COACH"]);
    assert.equal((await coach.request("/api/v1/me")).status, 401);
  }
  assert.equal((await server.request("/api/v1/login", { json: account })).status, 401);
  await Person.logIn(server, { ...account, password: passwordIn(output.stdout) });
});
