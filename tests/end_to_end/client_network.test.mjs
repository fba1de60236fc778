// The `parley` program behind proxies, over TLS, and when the network or the server fails.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import http from "node:http";
import net from "node:net";
import { join } from "node:path";
import test from "node:test";
import tls from "node:tls";

import { WebSocketServer } from "ws";

import { assertHas } from "./support/checks.mjs";
import { assertRefused, play, playJson } from "./support/play.mjs";
import { parley, run, temporaryFolder } from "./support/programs.mjs";
import { forward, listen } from "./support/proxy.mjs";
import { assertFits } from "./support/schema.mjs";
import { startServer } from "./support/server.mjs";

async function tlsProxy(t, server, subject) {
  const folder = temporaryFolder(t);
  const [key, cert] = [join(folder, "key.pem"), join(folder, "cert.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test";
  const files = ["-addext", `subjectAltName=${subject}`, "-keyout", key, "-out", cert];
  assertHas(await run("openssl", [...request.split(" "), ...files]), { status: 0 });
  const names = new Set();
  const proxy = tls.createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (socket) => {
    names.add(socket.servername);
    forward(socket, server);
  });
  return { port: await listen(t, proxy), cert, names };
}

// Serves `server` under /judge. `meddle` sees each message of the client's, with the client's
// socket, and gives what to pass on.
async function prefixProxy(t, server, meddle) {
  const proxy = http.createServer(async (request, response) => {
    const { status, text } = await server.request(request.url.slice("/judge".length));
    response.writeHead(status).end(text);
  });
  new WebSocketServer({ server: proxy, path: "/judge/ws" }).on("connection", (client) => {
    const opening = server.connect().then(({ socket }) => {
      return socket.on("message", (data) => client.send(String(data)));
    });
    client.on("message", async (data) => {
      const upstream = await opening;
      const message = meddle(JSON.parse(data), client);
      if (message) upstream.send(JSON.stringify(message));
    });
  });
  return `http://127.0.0.1:${await listen(t, proxy)}/judge/`;
}

test("wss:// needs a certificate that is trusted and names the host", async (t) => {
  const server = await startServer(t);
  const { port, cert, names } = await tlsProxy(t, server, "DNS:localhost");
  const url = `wss://localhost:${port}`;
  assertHas(await playJson(url, "triangulation", "--ca-file", cert), { score: 100 });
  assert.deepEqual([...names], ["localhost"]);
  const env = { SSL_CERT_FILE: cert };
  assertHas(await parley(["tasks", "--server", url], { env }), { status: 0 });

  assertRefused(await play(url, "cards"), /cannot trust the certificate.*self-signed/);
  assertRefused(await play(url, "cards", "--ca-file", `${cert}x`), /cannot read .*cert\.pemx/);
  assertRefused(await play(`wss://127.0.0.1:${port}`, "cards", "--ca-file", cert), /IP address mis/);
});

test("a certificate for an IP address serves that address alone", async (t) => {
  const { port, cert } = await tlsProxy(t, await startServer(t), "IP:127.0.0.1");
  const tasksAt = (host) => parley(["tasks", "--server", `https://${host}:${port}`, "--ca-file", cert]);
  assertHas(await tasksAt("127.0.0.1"), { status: 0 });
  assertRefused(await tasksAt("localhost"), /hostname mismatch/);
});

test("the wrong scheme is answered with the right one", async (t) => {
  const server = await startServer(t);
  const { port } = await tlsProxy(t, server, "DNS:localhost");
  assertRefused(await play(`ws://127.0.0.1:${port}`, "cards"), /use wss:\/\//);
  assertRefused(await play(`wss://127.0.0.1:${server.port}`, "cards"), /use ws:\/\//);
});

test("a stopped or silent server gets one sentence", async (t) => {
  const server = await startServer(t);
  await server.stop();
  assertRefused(await play(server.url, "cards"), /cannot reach ws:\S+ \(Connection refused\)/);
  assertRefused(await parley(["tasks", "--server", server.url]), /cannot reach/);
  const port = await listen(t, net.createServer());
  for (const scheme of ["ws", "wss"]) {
    const outcome = await play(`${scheme}://127.0.0.1:${port}`, "cards", "--timeout", 1);
    assertRefused(outcome, /no answer in 1 s/);
  }
});

test("another kind of server is not taken for Parley", async (t) => {
  const site = http.createServer((_, response) => response.end("<html>"));
  const echo = http.createServer();
  new WebSocketServer({ server: echo }).on("connection", (socket) => socket.send("hi"));
  const [siteUrl, echoUrl] = [`127.0.0.1:${await listen(t, site)}`, `127.0.0.1:${await listen(t, echo)}`];
  assertRefused(await parley(["tasks", "--server", siteUrl]), /is not a Parley server/);
  assertRefused(await play(siteUrl, "cards"), /is not a Parley server/);
  assertRefused(await play(echoUrl, "cards"), /is not a Parley server/);
});

test("behind a prefix, the client keeps to the schema and answers pings", async (t) => {
  const sent = [];
  let pongs = 0;
  const url = await prefixProxy(t, await startServer(t), (message, client) => {
    if (message.type === "start_suite") {
      client.on("pong", () => ++pongs).ping();
      client.send('{"type":"from_the_future"}');
    }
    sent.push(message);
    return message;
  });
  assertHas(await playJson(url, "triangulation"), { score: 100 });
  for (const message of sent) assertFits("client_message", message);
  assert.equal(pongs, 1);
});

test("lost points exit with 1, and the first such case is shown as plain text", async (t) => {
  const url = await prefixProxy(t, await startServer(t), (message) => {
    if (message.type !== "return") return message;
    return { type: "resign", session: message.session, reason: "idle", message: "a\x1b[2Jb" };
  });
  const { status, stdout } = await play(url, "dashed-line");
  assert.equal(status, 1);
  assert.match(stdout, /first case that lost points is number 1, in group 1:\n {2}idle after/);
  assert.match(stdout, /a\\x1b\[2Jb/);
  assert.match(stdout, /Score 0\.00 \/ 100: idle\n$/);
});

test("a connection that goes silent in a suite is replaced", async (t) => {
  let silent;
  const url = await prefixProxy(t, await startServer(t), (message, client) => {
    if (message.type === "call" && !silent) (silent = client).pause();
    return client === silent ? undefined : message;
  });
  assertHas(await playJson(url, "triangulation", "--timeout", 3), { score: 100 });
});

test("the server's last word is read, although a reset has made a write fail", async (t) => {
  const server = await startServer(t);
  // Pongs keep the client from the close frame, with its code 1009, until it has written again.
  const lastWords = Buffer.from(`${"8a00".repeat(10_000)}880203f1`, "hex");
  const proxy = net.createServer((socket) => {
    forward(socket, server);
    // To close with input unread resets the connection.
    socket.on("data", () => socket.bytesRead > 4000 && socket.write(lastWords, () => socket.destroy()));
  });
  const url = `http://127.0.0.1:${await listen(t, proxy)}`;
  const path = join(temporaryFolder(t), "case.json");
  writeFileSync(path, JSON.stringify({ note: "x".repeat(1_000_000) }));
  for (let round = 0; round < 20; round++) {
    assertRefused(await play(url, "triangulation", "--case", path), /larger than the server allows/);
  }
});

test("a connection that is cut at the same message every time gets one sentence", async (t) => {
  const server = await startServer(t, { args: ["--resume-time", 3] });
  const url = await prefixProxy(t, server, (message, client) =>
    message.type === "start_suite" ? void client.terminate() : message,
  );
  assertRefused(await play(url, "cards"), /was lost: it is cut again each time/);
});
