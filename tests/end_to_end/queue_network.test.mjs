// A queue that other machines can reach.
import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/checks.mjs";
import { startNats, startWorker } from "./support/nats.mjs";
import { classroomHost, inOwnNetwork } from "./support/network.mjs";
import { parleyServer, temporaryFolder } from "./support/programs.mjs";
import { makeKeys } from "./support/queue_keys.mjs";
import { startServer } from "./support/server.mjs";
import { reaching, upload } from "./support/uploads.mjs";

// The network's own user is root in name only, and a sandbox could not change to another.
const wrapper = ["unshare", "--map-user=1000", "--map-group=1000"];

inOwnNetwork(import.meta.url, () => {
  test("beyond loopback, nothing runs without keys", async (t) => {
    const { port } = await startNats(t, { host: "0.0.0.0" });
    for (const command of [["worker"], ["serve", "--data", temporaryFolder(t)]]) {
      for (const host of [classroomHost, "0.0.0.0"]) {
        const { status, stderr } = await parleyServer([...command, "--queue", `nats://${host}:${port}`], { timeout: 60_000 });
        assert.equal(status, 2, stderr);
        assert.match(stderr, /is beyond loopback.*needs credentials and TLS.*queue-keys DIR/);
      }
    }
  });

  test("nor is an open queue used over loopback, if it listens beyond it too", async (t) => {
    const nats = await startNats(t);
    const server = await startServer(t, { wrapper, args: ["--queue", nats.url] });
    assert.match(server.log, /any user of this machine can read secret cases/);
    await nats.kill();
    nats.host = "0.0.0.0";
    await nats.start();
    const exposed = /also listens beyond loopback.*-a 127\.0\.0\.1/;
    await eventually(() => exposed.test(server.log), "the server to refuse the queue");
    await startWorker(t, nats, { wrapper, args: ["--languages", "c"] }).logs(exposed);
  });

  test("with keys, a worker judges from another address", async (t) => {
    const keys = await makeKeys(t);
    const nats = await startNats(t, { args: keys.args.nats, host: "0.0.0.0" });
    const server = await startServer(t, { wrapper, args: ["--queue", nats.url, ...keys.args.server] });
    const url = `nats://${classroomHost}:${nats.port}`;
    await startWorker(t, { url }, { wrapper, args: ["--languages", "c", ...keys.args.worker] }).joined();
    assert.equal((await reaching("done", server, await upload(server))).verdict, "accepted");
  });
});
