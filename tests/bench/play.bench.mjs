// What play costs the server, with transcripts, storage, logging and deadlines on.
import assert from "node:assert/strict";
import { once } from "node:events";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { range } from "../end_to_end/support/moves.mjs";
import { statusOf } from "../end_to_end/support/processes.mjs";
import { bin, defer, launch, root } from "../end_to_end/support/programs.mjs";
import { listeningUrl, startServer } from "../end_to_end/support/server.mjs";
import { echo, play, start, welcomed } from "./support/load.mjs";
import { cpuSeconds, interleaved, manyRounds, report, reportRatio, rounded } from "./support/measure.mjs";

const load = { connections: 100, during: () => sleep(3000) };

async function startBaseline(t, program, ...args) {
  const process = launch(program, args);
  defer(t, () => process.child.kill());
  return { pid: process.child.pid, port: new URL(await listeningUrl(process)).port };
}

const rateOf = ({ pid }, work) => async () => {
  const before = cpuSeconds(pid);
  const { roundTrips } = await work();
  return roundTrips / (cpuSeconds(pid) - before);
};

test("round trips per server CPU-second, on 100 connections", async (t) => {
  const server = await startServer(t);
  const inNode = await startBaseline(t, process.execPath, join(root, "tests/bench/support/node_judge.mjs"));
  const bare = await startBaseline(t, join(bin, "bench_echo"));
  const rates = await interleaved({
    ours: rateOf(server, () => play(server.wsUrl, load)),
    node: rateOf(inNode, () => play(`ws://127.0.0.1:${inNode.port}`, load)),
    echo: rateOf(bare, () => echo(bare.port, load)),
    many: rateOf(server, () => play(server.wsUrl, { ...load, sessions: 32 })),
  }, manyRounds);
  const unit = "a second";
  reportRatio(t, "to a judge in Node", rates.ours, rates.node, { unit, atLeast: 1.25 });
  reportRatio(t, "to a TCP echo", rates.ours, rates.echo, { unit, atLeast: 0.55 });
  reportRatio(t, "32 sessions on each, to one", rates.many, rates.ours, { unit, atLeast: 1.6 });
});

test("memory at 10,000 resumable connections, each with an open session", async (t) => {
  const connections = 10_000;
  const batch = 100;
  const server = await startServer(t);
  const residentKib = () => Number(statusOf(server.pid, "VmRSS"));
  const open = async () => {
    const { socket } = await welcomed(server.wsUrl, { resumable: true });
    defer(t, () => socket.terminate());
    socket.send(JSON.stringify(start(1)));
    assert.equal(JSON.parse((await once(socket, "message"))[0]).type, "invoke");
  };
  const before = residentKib();
  for (let opened = 0; opened < connections; opened += batch) await Promise.all(range(batch).map(open));
  const each = (residentKib() - before) / connections;
  report(t, "resident memory", `${rounded(each)} KiB each`, each, { atMost: 6 });
});
