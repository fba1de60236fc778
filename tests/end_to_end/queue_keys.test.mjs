// Who gets into a queue, and what a worker can do there.
import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";

import { eventually } from "./support/checks.mjs";
import { startNats, startWorker } from "./support/nats.mjs";
import { plainPackage, sumSolutions, writePackage } from "./support/packages.mjs";
import { defer, parleyServer, temporaryFolder } from "./support/programs.mjs";
import { bareClient, makeKeys, passwordIn } from "./support/queue_keys.mjs";
import { startServer } from "./support/server.mjs";
import { attemptOf, reaching, upload } from "./support/uploads.mjs";

const python = ["--languages", "python"];
const uploadSum = (server, text) => upload(server, { task: "sum", case: undefined, files: [{ name: "a.py", text }] });

// A copy of a file of keys, changed.
function edited(t, file, change) {
  const copy = join(temporaryFolder(t), "edited.keys");
  writeFileSync(copy, change(readFileSync(file, "utf8")), { mode: 0o600 });
  return ["--queue-keys", copy];
}

// The server has the task `sum`, and no judge.
async function startClosedQueue(t, keys) {
  const nats = await startNats(t, { args: keys.args.nats });
  const args = ["--queue", nats.url, ...keys.args.server, "--task", writePackage(t, plainPackage(), "sum"), "--time-limit", "2"];
  return { nats, server: await startServer(t, { args }) };
}

test("the keys are private, new each time, unprinted, and never overwritten", async (t) => {
  const [keys, others] = [await makeKeys(t), await makeKeys(t)];
  const files = () => readdirSync(keys.folder).sort().map((name) => [name, statSync(join(keys.folder, name)).mode & 0o777]);
  assert.deepEqual(files(), ["nats.conf", "nats.pem", "server.keys", "worker.keys"].map((name) => [name, 0o600]));
  assert.equal(statSync(keys.folder).mode & 0o777, 0o700);
  const passwords = [keys.server, keys.worker, others.server, others.worker].map(passwordIn);
  assert.equal(new Set(passwords).size, 4);
  assert.doesNotMatch(keys.printed + others.printed, new RegExp(passwords.join("|")));
  assert.doesNotMatch(readFileSync(keys.worker, "utf8"), new RegExp(`PRIVATE|${passwords[0]}`));

  const again = await parleyServer(["queue-keys", keys.folder]);
  assert.equal(again.status, 2);
  assert.match(again.stderr, /nats.conf exists, and keys are never overwritten/);
  assert.deepEqual([keys.server, keys.worker].map(passwordIn), passwords.slice(0, 2));
});

test("a mistake in the address or the keys is named, and no secret is", async (t) => {
  const keys = await makeKeys(t);
  const { url } = await startNats(t, { args: keys.args.nats });
  for (const [role, command, other] of [["worker", ["worker"], "server"], ["server", ["serve", "--listen", "127.0.0.1:0", "--data", temporaryFolder(t)], "worker"]]) {
    const refused = async (args, message) => {
      const { status, stderr } = await parleyServer([...command, "--queue", ...args], { timeout: 60_000 });
      assert.equal(status, 2, stderr);
      assert.match(stderr, message);
      assert.doesNotMatch(stderr, new RegExp(`hunter2|${passwordIn(keys.server)}|${passwordIn(keys.worker)}`));
    };
    await refused([url.replace("//", "//worker:hunter2@")], /--queue takes no user or password/);
    await refused([url.replace("nats", "http")], /give --queue as nats:\/\/HOST:PORT/);
    await refused([`${url},${url}`], /give --queue as/);
    await refused([url, ...keys.args[other]], new RegExp(`holds the ${other}'s keys; give --queue-keys the ${role}.keys`));
    await refused([url, "--queue-keys", keys.folder], /cannot read .* \(Is a directory\)/);
    await refused([url, "--queue-keys", join(keys.folder, "nats.conf")], /is not a whole file of keys/);
    await refused([url, ...edited(t, keys[role], (text) => text.slice(0, -60))], /is not a whole file of keys/);
    await refused([url, ...edited(t, keys[role], (text) => text.replace(/\nMII.*/, ""))], /is not a whole file of keys/);
  }
});

test("with wrong keys or none, a worker gets no job and no file, and is told why", async (t) => {
  const keys = await makeKeys(t);
  const { nats, server } = await startClosedQueue(t, keys);
  // As Notepad saves it.
  const right = startWorker(t, nats, { args: [...python, ...edited(t, keys.worker, (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`)] });
  await right.joined();
  await right.stop();
  const receipt = await uploadSum(server, sumSolutions.right);

  const wrongPassword = edited(t, keys.worker, (text) => text.replace(/password: \w+/, "password: guess"));
  const strangers = [
    [wrongPassword, /refuses these credentials/],
    [(await makeKeys(t)).args.worker, /is not the queue that these keys were made for/],
    [[], /needs keys/],
  ].map(([args, message]) => [startWorker(t, nats, { args: [...python, ...args] }), message]);
  for (const [worker, message] of strangers) await worker.logs(message);
  for (const file of [wrongPassword[1], undefined]) assert.match((await bareClient(t, nats, file)).refusal, /Authorization Violation/);
  assert.equal((await attemptOf(server, receipt)).state, "queued");

  right.start();
  assert.equal((await reaching("done", server, receipt)).verdict, "accepted");
  const cachedBy = ({ folder }) => readdirSync(folder, { recursive: true }).filter((path) => /[\da-f]{64}$/.test(path));
  assert.notDeepEqual(cachedBy(right), []);
  for (const [worker] of strangers) {
    assert.deepEqual(cachedBy(worker), []);
    assert.doesNotMatch(worker.log, /taking jobs/);
  }
  assert.doesNotMatch(nats.log + server.log + right.log, new RegExp(`${passwordIn(keys.server)}|${passwordIn(keys.worker)}`));
});

test("a worker's keys cannot add jobs, read or change the stream, or listen to results", async (t) => {
  const keys = await makeKeys(t);
  const nats = await startNats(t, { args: keys.args.nats });
  const [server, worker] = [await bareClient(t, nats, keys.server), await bareClient(t, nats, keys.worker)];
  await server.request("$JS.API.STREAM.CREATE.PARLEY", JSON.stringify({ name: "PARLEY", subjects: ["parley.jobs.*"], retention: "workqueue" }));
  await server.request("$JS.API.CONSUMER.DURABLE.CREATE.PARLEY.a", JSON.stringify({ stream_name: "PARLEY", config: { durable_name: "a", ack_policy: "explicit" } }));
  for (const ticket of ["first", "second"]) await server.request("parley.jobs.a", ticket);

  const ofStream = ["STREAM.PURGE", "STREAM.DELETE", "STREAM.UPDATE", "STREAM.INFO", "STREAM.MSG.GET", "STREAM.MSG.DELETE", "STREAM.SNAPSHOT", "DIRECT.GET", "CONSUMER.CREATE"];
  const closed = ["parley.jobs.a", "$JS.API.CONSUMER.DURABLE.CREATE.PARLEY.b", "$JS.API.CONSUMER.DELETE.PARLEY.a", ...ofStream.map((call) => `$JS.API.${call}.PARLEY`)];
  for (const subject of [...closed, "_WORKER.other", "$SYS.REQ.SERVER.PING"]) assert.match(await worker.publish(subject), /Permissions Violation/, subject);
  for (const subject of [">", "*.>", "parley.>", "parley.ask.*", "parley.jobs.a", "_INBOX.>", "_R_.>", "$JS.>"]) assert.match(await worker.subscribe(subject), /Permissions Violation/, subject);

  await worker.subscribe("_WORKER.own");
  await worker.publish("$JS.API.CONSUMER.MSG.NEXT.PARLEY.a", "1", "_WORKER.own");
  const job = await eventually(() => worker.messages[0], "a job");
  assert.equal(job.body, "first");
  // JetStream answers wherever it is asked to, and an empty message is a whole order.
  for (const subject of closed) await worker.publish(job.reply, "+WPI", subject);
  await worker.publish(job.reply, "+ACK", "_WORKER.own");
  await eventually(() => worker.messages[1], "the acknowledgement's answer");
  const { state } = await server.request("$JS.API.STREAM.INFO.PARLEY");
  assert.deepEqual([state.messages, state.last_seq, state.consumer_count], [1, 2, 1]);
});

test("a worker overhears nothing of another's job or files, and a program cannot read the keys", async (t) => {
  const keys = await makeKeys(t);
  const { nats, server } = await startClosedQueue(t, keys);
  const listener = await bareClient(t, nats, keys.worker);
  assert.equal(await listener.subscribe("_WORKER.>"), undefined);
  // Programs see /usr, where a careless operator may keep them.
  writeFileSync(join(keys.folder, "open.txt"), "open");
  for (const name of ["", ...readdirSync(keys.folder)]) chmodSync(join(keys.folder, name), 0o755);
  const wrapper = ["bwrap", "--die-with-parent", "--dev-bind", "/", "/", "--bind", keys.folder, "/usr/src"];
  const worker = startWorker(t, nats, { wrapper, args: [...python, "--queue-keys", "/usr/src/worker.keys"] });
  await worker.joined();
  assert.match(worker.log, /other users may read \/usr\/src\/worker.keys/);

  const looking = `def text_of(name):
    try: return open("/usr/src/" + name).read()
    except OSError: return ""
assert [text_of(name) for name in ("open.txt", "worker.keys", "server.keys", "nats.conf", "nats.pem")] == ["open", "", "", "", ""]
`;
  assert.equal((await reaching("done", server, await uploadSum(server, looking + sumSolutions.right))).verdict, "accepted");
  await listener.publish("parley.ask.nothing");
  assert(listener.messages.some(({ body }) => body.length > looking.length));
  const heard = listener.messages.map(({ body }) => body).join("\n");
  assert.doesNotMatch(heard, /text_of|secret/);
  for (const path of readdirSync(worker.folder, { recursive: true }).filter((each) => /[\da-f]{64}$/.test(each))) {
    const file = readFileSync(join(worker.folder, path), "latin1");
    assert(file.length < 4 || !heard.includes(file), path);
  }
});

test("an impostor gets no password, even if the system trusts its certificate", async (t) => {
  const [keys, forged] = [await makeKeys(t), await makeKeys(t)];
  // It would take the password, were it sent.
  const configuration = join(forged.folder, "nats.conf");
  writeFileSync(configuration, readFileSync(configuration, "utf8").replace(passwordIn(forged.worker), passwordIn(keys.worker)));
  const impostor = await startNats(t, { args: forged.args.nats });
  const trusted = join(temporaryFolder(t), "trusted.pem");
  copyFileSync(join(forged.folder, "nats.pem"), trusted);

  let heard = "";
  const plain = createServer((socket) => socket.on("data", (bytes) => (heard += bytes)).on("error", () => {}).write('INFO {"auth_required":true,"max_payload":1048576,"proto":1}\r\n'));
  await once(plain.listen(0, "127.0.0.1"), "listening");
  defer(t, () => plain.close());

  const options = { args: [...python, ...keys.args.worker], env: { SSL_CERT_FILE: trusted } };
  const workers = [impostor, { url: `nats://127.0.0.1:${plain.address().port}` }].map((queue) => startWorker(t, queue, options));
  for (const worker of workers) await worker.logs(/is not the queue that these keys were made for/);
  assert.equal(heard, "");
});
