// No password or token crosses a network in the clear.
import assert from "node:assert/strict";
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { assertHas, inTime } from "./support/checks.mjs";
import { Client } from "./support/client.mjs";
import { Desk } from "./support/desk.mjs";
import { largePolygon, range, win } from "./support/moves.mjs";
import { classroomHost as host, fingerprintIn, inOwnNetwork, makeCertificate } from "./support/network.mjs";
import { assertRefused } from "./support/play.mjs";
import { defer, parleyServer, temporaryFolder } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";

const oneCase = ["play", "triangulation", "--reference", "--params", '{"n":6}'];

// As in the README: an account first, and then the server.
async function startClassroom(t, options = {}) {
  const data = join(temporaryFolder(t), "data");
  const slips = await parleyServer(["users", "add", "ana", "--data", data]);
  const ana = { username: "ana", password: slips.stdout.trim().split(",").at(-1) };
  const server = await startServer(t, { host: "0.0.0.0", data, ...options });
  const urlOf = (scheme) => `${scheme}://${host}:${server.port}`;
  return { server, ana, slips, plain: urlOf("http"), secure: urlOf("https") };
}

// Follows no redirect, and takes any certificate.
async function ask(url, { json, ...options } = {}) {
  const request = (url.startsWith("https") ? https : http).request(url, {
    method: json ? "POST" : "GET",
    agent: false,
    rejectUnauthorized: false,
    ...options,
  });
  const [response] = await inTime(once(request.end(JSON.stringify(json)), "response"), url);
  const fingerprint = response.socket.getPeerCertificate?.().fingerprint256;
  return { status: response.statusCode, location: response.headers.location, fingerprint, text: await text(response) };
}

async function hello(t, url, fields) {
  const client = await Client.open(`${url.replace("http", "ws")}/ws`, { rejectUnauthorized: false });
  defer(t, () => client.dispose());
  client.send({ type: "hello", protocol: 1, ...fields });
  client.answer = await client.next();
  return client;
}

// Passes connections on to `server`, and keeps all that clients have sent.
async function tap(t, server) {
  const line = { sent: "" };
  const sockets = [];
  const relay = net.createServer((socket) => {
    const onward = net.connect(server.port, host);
    sockets.push(socket.on("error", () => {}), onward.on("error", () => socket.destroy()));
    socket.on("data", (bytes) => (line.sent += bytes.toString("latin1"))).pipe(onward).pipe(socket);
  });
  await once(relay.listen(0, host), "listening");
  defer(t, () => [relay.close(), sockets.forEach((socket) => socket.destroy())]);
  return Object.assign(line, { address: `${host}:${relay.address().port}` });
}

const logIn = (desk, { password }, ...flags) => desk.parley(["login", "ana", ...flags], { input: `${password}\n` });

inOwnNetwork(import.meta.url, () => {
  test("the one port", async (t) => {
    const { server, ana, slips, plain, secure } = await startClassroom(t);

    await t.test("sends pages to HTTPS", async () => {
      assertHas(await ask(`${plain}/?a=1`), { status: 307, location: `${secure}/?a=1` });
      assertHas(await ask(plain, { headers: { host: "laptop:81" } }), { location: "https://laptop:81/" });
      assertHas(await ask(plain, { headers: { host: "a b" } }), { location: `${secure}/` });
      assert.equal((await ask(secure)).text, (await server.request("/")).text);
    });

    await t.test("shows the certificate of the slips and of its start, after a restart too", async () => {
      const fingerprint = fingerprintIn(slips.stderr);
      assert(fingerprint, slips.stderr);
      await server.restart();
      assert.equal(fingerprintIn(server.printed), fingerprint);
      assertHas(await ask(`${secure}/healthz`), { status: 200, fingerprint });
      assert.equal(statSync(join(server.data, "certificate-and-key.pem")).mode & 0o077, 0);
    });

    await t.test("takes passwords and tokens only in TLS", async (t) => {
      const { token } = JSON.parse((await ask(`${secure}/api/v1/login`, { json: ana })).text);
      const signed = { headers: { authorization: `Bearer ${token}` } };
      assertHas(await ask(`${secure}/api/v1/me`, signed), { status: 200 });
      for (const [path, options] of [["/api/v1/login", { json: ana }], ["/api//v1/%6Cogin/", { json: ana }], ["/api/v1/me", signed]]) {
        const refusal = await ask(plain + path, options);
        assert.equal(refusal.status, 403);
        assert(refusal.text.includes(`parley login --server ${secure}`), refusal.text);
      }
      const { answer } = await hello(t, secure, { token, resumable: true });
      assertHas(answer, { type: "welcome", user: "ana" });
      for (const fields of [{ token }, { resume_key: answer.resume_key, received: 0 }]) {
        assertHas((await hello(t, plain, fields)).answer, { type: "error", code: "forbidden" });
      }
    });

    await t.test("serves guests, health checks, localhost and proxies without TLS", async (t) => {
      await win(await hello(t, plain, { name: "guest" }));
      for (const path of ["/healthz", "/api/v1/tasks"]) assertHas(await ask(plain + path), { status: 200 });
      assertHas(await ask(`${plain}/metrics`), { status: 401 });
      for (const [url, headers] of [
        [`http://127.0.0.1:${server.port}`, { host: "judge.example.org" }],
        [plain, { host: "localhost:8080" }], // through a container's published port
        [plain, { host: "[::1]:8080" }],
        [plain, { host: "judge.example.org", "x-forwarded-proto": "https" }],
        [plain, { host: "judge.example.org", forwarded: "for=192.0.2.7;proto=https" }],
      ]) {
        assertHas(await ask(url, { headers }), { status: 200 });
        assertHas(await ask(`${url}/api/v1/login`, { headers, json: ana }), { status: 200 });
      }
      for (const headers of [{ host: "localhost.example.org" }, { host: "127.example.org" }, { "x-forwarded-proto": "http" }]) {
        assertHas(await ask(plain, { headers }), { status: 307 });
      }
    });

    await t.test("carries much in TLS, to a client that is slow to read too", async (t) => {
      const json = { ...ana, password: "a".repeat(1 << 20) };
      assertHas(await ask(`${secure}/api/v1/login`, { json }), { status: 401 });
      const client = await hello(t, secure, { name: "guest" });
      const { session } = await client.start(largePolygon);
      client.socket.pause();
      range(4000).forEach(() => client.call(session, "query", 0, 1));
      await win(await hello(t, secure, { name: "other" }));
      client.socket.resume();
      for (let left = 4000; left > 0; --left) await client.expect({ type: "result", session });
      client.socket.close(1000);
      assert.equal(await client.closed(), 1000);
    });

    await t.test("outlives broken handshakes, and stops with one open", async () => {
      for (const bytes of ["\x16", "\x16\x03\x01\x00\x05hello", "\x16GET / HTTP/1.0\r\n\r\n"]) {
        const socket = net.connect(server.port, host).on("error", () => {});
        await inTime(new Promise((resolve) => socket.end(bytes, "latin1").resume().on("close", resolve)), "the end");
      }
      const open = net.connect(server.port, host).on("error", () => {});
      open.resume().write("\x16");
      assertHas(await ask(`${secure}/healthz`), { status: 200 });
      assertHas(await server.stop(), { status: 0 });
    });
  });

  test("parley login", async (t) => {
    const { server, ana, secure } = await startClassroom(t);
    const fingerprint = fingerprintIn(server.printed);
    const line = await tap(t, server);
    const desk = new Desk(t);

    await t.test("moves to TLS before the password, shows the fingerprint and pins it", async () => {
      const login = await logIn(desk, ana, "--server", line.address);
      assert.equal(login.status, 0, login.stderr);
      assert(!line.sent.includes(ana.password));
      assert.equal(fingerprintIn(login.stderr), fingerprint);
      line.sent = "";
      for (const address of [line.address, `https://${line.address}`]) await desk.json([...oneCase, "--server", address], 0);
      assert.equal((await server.results("--user", "ana")).length, 2);
      assert.doesNotMatch(line.sent, /HTTP\/1/);
    });

    await t.test("checks a fingerprint that is given", async (t) => {
      const other = new Desk(t);
      assertRefused(await logIn(other, ana, "--server", secure, "--fingerprint", "00".repeat(32)), /its fingerprint is .* not 0000/);
      const typed = fingerprint.replaceAll(":", "").toLowerCase();
      assertHas(await logIn(other, ana, "--server", secure, "--fingerprint", typed), { status: 0, stderr: "" });
      assertHas(await other.parley(["logout"]), { status: 0 });
    });

    await t.test("is the remedy for a token that would go in the clear", async (t) => {
      const script = new Desk(t);
      const { token } = JSON.parse((await ask(`${secure}/api/v1/login`, { json: ana })).text);
      script.env.PARLEY_TOKEN = token;
      assertRefused(await script.parley([...oneCase, "--server", line.address]), /only over TLS.*parley login --server/);
      assert(!line.sent.includes(token));
      await script.json([...oneCase, "--server", line.address, "--fingerprint", fingerprint], 0);
    });

    await t.test("refuses another certificate, after a logout too, until it is given", async () => {
      await server.stop();
      rmSync(join(server.data, "certificate-and-key.pem"));
      await server.start();
      const changed = /its fingerprint is .*another machine.*login --fingerprint FINGERPRINT --server/;
      assertRefused(await desk.parley(["status"]), changed);
      assertRefused(await desk.parley(["logout"]), /forgotten here/);
      assertRefused(await logIn(desk, ana, "--server", line.address), changed);
      assertHas(await logIn(desk, ana, "--server", line.address, "--fingerprint", fingerprintIn(server.printed)), { status: 0 });
      await desk.json([...oneCase, "--server", line.address], 0);
    });

    await t.test("leaves TLS for a server with --plain-http only when it is told to", async (t) => {
      await server.stop();
      const open = await startServer(t, { host: "0.0.0.0", data: server.data, args: ["--plain-http"] });
      server.port = open.port;
      assert.equal(fingerprintIn(open.printed), undefined);
      assertHas(await ask(`http://${host}:${open.port}/`), { status: 200 });
      assertRefused(await logIn(desk, ana, "--server", line.address), /no TLS any more.*`none` forgets/);
      assert(!line.sent.includes(ana.password));
      const login = await logIn(desk, ana, "--server", line.address, "--fingerprint", "none");
      assert.equal(login.status, 0, login.stderr);
      assert.match(login.stderr, /can read your password/);
      await desk.json([...oneCase, "--server", line.address], 0);
    });
  });

  test("a certificate that is given is served and named, and is not pinned if it is trusted", async (t) => {
    const { cert, args } = await makeCertificate(t);
    const { server, ana, secure } = await startClassroom(t, { host, args });
    const fingerprint = new X509Certificate(readFileSync(cert)).fingerprint256;
    assertHas(await ask(secure), { status: 200, fingerprint });
    const slip = await parleyServer(["users", "add", "bor", "--data", server.data]);
    for (const printed of [server.printed, slip.stderr]) assert(printed.includes(secure) && printed.includes(fingerprint), printed);
    const desk = new Desk(t);
    desk.env.SSL_CERT_FILE = cert;
    assertHas(await logIn(desk, ana, "--server", secure), { status: 0, stderr: "" });
    delete desk.env.SSL_CERT_FILE;
    assertRefused(await logIn(desk, ana, "--server", secure), /cannot trust the certificate/);
  });

  test("a certificate that cannot be used is named", async (t) => {
    const [one, other] = [await makeCertificate(t), await makeCertificate(t)];
    const data = temporaryFolder(t);
    const serve = (...args) => parleyServer(["serve", "--listen", `${host}:0`, "--judges", 0, "--data", data, ...args]);
    assert.equal((await parleyServer(["users", "add", "ana", "--data", data])).status, 0);
    writeFileSync(join(data, "certificate-and-key.pem"), "");
    for (const [args, message] of [
      [["--tls-cert", one.cert], /give both --tls-cert and --tls-key/],
      [["--tls-cert", `${one.cert}x`, "--tls-key", one.key], /cannot read .*cert\.pemx \(No such file/],
      [["--tls-cert", one.cert, "--tls-key", other.key], /key\.pem must hold the key of the certificate/],
      [[...one.args, "--plain-http"], /either --plain-http/],
      [[], /certificate-and-key\.pem.*restore that file, or remove it/],
    ]) {
      const { status, stderr } = await serve(...args);
      assert.equal(status, 2);
      assert.match(stderr, message);
    }
  });
});
