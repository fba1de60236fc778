// Clients that play without a pause. Each session has one message in flight, and the answers to one
// read leave in one write.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";

import WebSocket from "ws";

import { closestDiagonal, range } from "../../end_to_end/support/moves.mjs";

export const start = (session) => ({ type: "start", session, task: "triangulation", params: { n: 100 } });

// Gives the WebSocket and the TCP socket under it.
export async function welcomed(url, hello) {
  const socket = new WebSocket(url, { perMessageDeflate: false });
  const [[{ socket: tcp }]] = await Promise.all([once(socket, "upgrade"), once(socket, "open")]);
  socket.send(JSON.stringify({ type: "hello", protocol: 1, name: "load", ...hello }));
  assert.equal(JSON.parse((await once(socket, "message"))[0]).type, "welcome");
  return { socket, tcp };
}

// Wins one session after another, `sessions` at once, until `run.isOver`.
function playOn({ socket, tcp }, sessions, run) {
  const open = new Map();
  let started = 0;
  const send = (play, message) => {
    if (!tcp.writableCorked) {
      tcp.cork();
      process.nextTick(() => tcp.uncork());
    }
    play.sentAt = performance.now();
    socket.send(JSON.stringify(message));
  };
  const begin = () => send(open.set(++started, {}).get(started), start(started));
  return new Promise((resolve, reject) => {
    socket.on("close", () => reject(new Error("the server closed a connection")));
    socket.on("message", (data) => {
      const { type, session, value, args, verdict } = JSON.parse(data);
      const play = open.get(session);
      run.roundTrips++;
      if (type === "invoke" || type === "result") {
        if (type === "invoke") play.moves = closestDiagonal(...args);
        else run.callTimesMs.push(performance.now() - play.sentAt);
        const next = play.moves.next(value);
        if (next.done) return send(play, { type: "return", session, value: next.value });
        return send(play, { type: "call", session, function: next.value[0], args: next.value.slice(1) });
      }
      if (verdict !== "accepted") return reject(new Error(String(data)));
      run.sessions++;
      open.delete(session);
      if (!run.isOver) begin();
      else if (open.size === 0) resolve(socket.close());
    });
    range(sessions).forEach(begin);
  });
}

// Plays until the promise that `during` gives is settled. Gives {roundTrips, sessions, callTimesMs}.
export async function play(url, { connections, sessions = 1, during }) {
  const clients = await Promise.all(range(connections).map(() => welcomed(url)));
  const run = { roundTrips: 0, sessions: 0, callTimesMs: [], isOver: false };
  const end = during().finally(() => (run.isOver = true));
  await Promise.all([end, ...clients.map((client) => playOn(client, sessions, run))]);
  return run;
}

// The same for an echo server, with the bytes of a call.
export async function echo(port, { connections, during }) {
  const call = Buffer.from(JSON.stringify({ type: "call", session: 1, function: "query", args: [0, 50] }));
  const run = { roundTrips: 0, isOver: false };
  const sockets = range(connections).map(() => {
    const socket = connect({ port, host: "127.0.0.1", noDelay: true }, () => socket.write(call));
    return socket.on("data", () => {
      run.roundTrips++;
      if (run.isOver) socket.end();
      else socket.write(call);
    });
  });
  const end = during().finally(() => (run.isOver = true));
  await Promise.all([end, ...sockets.map((socket) => once(socket, "close"))]);
  return run;
}
