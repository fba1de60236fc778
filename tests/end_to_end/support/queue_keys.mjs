// A queue with keys, and a bare client of NATS that does with them whatever it is told.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { connect as connectTls } from "node:tls";

import { eventually } from "./checks.mjs";
import { defer, parleyServer, temporaryFolder } from "./programs.mjs";

// Gives the paths of the folder and its files, and the flags of each program.
export async function makeKeys(t, folder = join(temporaryFolder(t), "keys")) {
  const { status, stdout, stderr } = await parleyServer(["queue-keys", folder]);
  assert.equal(status, 0, stderr);
  const [server, worker] = [join(folder, "server.keys"), join(folder, "worker.keys")];
  const args = { nats: ["-c", join(folder, "nats.conf")], server: ["--queue-keys", server], worker: ["--queue-keys", worker] };
  return { folder, server, worker, args, printed: stdout + stderr };
}

export const passwordIn = (file) => /^password: (\w+)/m.exec(readFileSync(file, "utf8"))[1];

// `messages` and `errors` grow as they come. With no file, it gives no password.
export async function bareClient(t, nats, keysFile) {
  const plain = connect(nats.port, "127.0.0.1");
  await once(plain, "data");
  const socket = connectTls({ socket: plain, rejectUnauthorized: false }).setEncoding("latin1");
  defer(t, () => socket.destroy());
  const user = keysFile && /^user: (\w+)/m.exec(readFileSync(keysFile, "utf8"))[1];
  const client = { messages: [], errors: [] };
  let [unread, pongs, subscriptions] = ["", 0, 0];
  socket.on("error", (error) => client.errors.push(error.code));
  socket.on("data", (text) => {
    unread += text;
    for (let end; (end = unread.indexOf("\r\n")) >= 0; ) {
      const [verb, ...words] = unread.slice(0, end).split(/ +/);
      const size = verb.endsWith("MSG") ? Number(words.at(-1)) + 2 : 0;
      if (unread.length < end + 2 + size) return;
      const reply = words.length > (verb === "MSG" ? 3 : 4) ? words[2] : undefined;
      if (size > 0) client.messages.push({ subject: words[0], reply, body: unread.slice(end + 2, end + size) });
      if (verb === "-ERR") client.errors.push(words.join(" "));
      if (verb === "PONG") pongs++;
      if (verb === "PING") socket.write("PONG\r\n");
      unread = unread.slice(end + 2 + size);
    }
  });
  // Waits until NATS has dealt with it, and gives its complaint, if any.
  const send = async (text) => {
    const [errors, pongsBefore] = [client.errors.length, pongs];
    socket.write(`${text}\r\nPING\r\n`, "latin1");
    await eventually(() => pongs > pongsBefore || socket.destroyed, "NATS to answer");
    return client.errors[errors];
  };
  client.subscribe = (subject) => send(`SUB ${subject} ${++subscriptions}`);
  client.publish = (subject, body = "", reply = "") => send(`PUB ${subject} ${reply} ${body.length}\r\n${body}`);
  client.request = async (subject, body) => {
    const inbox = `_INBOX.${randomUUID()}`;
    await client.subscribe(inbox);
    await client.publish(subject, body, inbox);
    return JSON.parse((await eventually(() => client.messages.find((each) => each.subject === inbox), subject)).body);
  };
  const login = { verbose: false, headers: true, no_responders: true, user, pass: keysFile && passwordIn(keysFile) };
  client.refusal = await send(`CONNECT ${JSON.stringify(login)}`);
  return client;
}
