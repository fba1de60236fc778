// A real parley-server on a free loopback port, which ends with the test that started it.
import assert from "node:assert/strict";
import { join } from "node:path";

import { eventually, inTime, patienceMs } from "./checks.mjs";
import { Client } from "./client.mjs";
import { makeCertificate } from "./network.mjs";
import { bin, defer, launch, parleyServer, temporaryFolder } from "./programs.mjs";

// The browser tests change it when they run over HTTPS.
export const serverDefaults = { tls: false };

// Options: args (more flags for `serve`), env, data (the folder), host, judges, program, tls (whether to
// give it a certificate), and wrapper (a command that execs the server, such as prlimit).
export async function startServer(t, { tls = serverDefaults.tls, args = [], ...options } = {}) {
  if (tls) args = [...args, ...(await makeCertificate(t)).args];
  const server = new Server(t, { ...options, args, data: options.data ?? temporaryFolder(t) });
  defer(t, () => server.kill());
  await server.start();
  return server;
}

// Waits until a launched server is ready, and gives its URL.
export function listeningUrl({ child, output }) {
  return eventually(() => {
    assert.equal(child.exitCode ?? child.signalCode, null, `the server ended: ${output.stderr}`);
    return /^listening on (http:\S+)\n/m.exec(output.stdout)?.[1];
  }, "the server to listen");
}

class Server {
  port = 0;
  #test;
  #options;
  #process;

  constructor(t, options) {
    this.#test = t;
    this.#options = options;
    this.data = options.data;
  }

  get pid() {
    return this.#process.child.pid;
  }

  // What it has printed since its latest start.
  get printed() {
    return this.#process.output.stdout;
  }

  // What it has logged since its latest start.
  get log() {
    return this.#process.output.stderr;
  }

  async start() {
    const { args = [], env, host = "127.0.0.1", judges = 0, program = join(bin, "parley-server"), wrapper = [] } = this.#options;
    const serve = ["serve", "--listen", `${host}:${this.port}`, "--data", this.data, ...args];
    const [command, ...words] = [...wrapper, program, ...serve];
    // Trying every language would cost each test seconds, so only those that upload ask for judges.
    this.#process = launch(command, words, { env: { PARLEY_JUDGES: String(judges), ...env } });
    this.url = await listeningUrl(this.#process);
    this.port = Number(new URL(this.url).port);
    this.wsUrl = `ws://${host}:${this.port}/ws`;
  }

  // Gives {status, signal, stdout, stderr}.
  stop(signal = "SIGTERM") {
    this.#process.child.kill(signal);
    return inTime(this.#process.ended, `the server to end on ${signal}`);
  }

  kill() {
    return this.stop("SIGKILL");
  }

  // Stops it if it runs, and starts it on the same folder and port.
  async restart() {
    await this.stop();
    await this.start();
  }

  // Gives {status, headers, text, json}. Options are fetch's, and `json` for a body.
  async request(path, { json, headers, ...options } = {}) {
    const response = await fetch(this.url + path, {
      ...(json !== undefined && { method: "POST", body: JSON.stringify(json) }),
      headers: { ...(json !== undefined && { "content-type": "application/json" }), ...headers },
      signal: AbortSignal.timeout(patienceMs),
      ...options,
    });
    const text = await response.text();
    const isJson = text !== "" && response.headers.get("content-type")?.startsWith("application/json");
    return {
      status: response.status,
      headers: response.headers,
      text,
      json: isJson ? JSON.parse(text) : undefined,
    };
  }

  // The JSON of a request that must succeed.
  async get(path, options) {
    const response = await this.request(path, options);
    assert.equal(response.status, 200, `${path}: ${response.text}`);
    return response.json;
  }

  // A WebSocket client that has not said hello.
  async connect(options) {
    const client = await Client.open(this.wsUrl, options);
    defer(this.#test, () => client.dispose());
    return client;
  }

  // A client that has been welcomed; the message is its `welcome`.
  async guest(name = "guest", options = {}) {
    const client = await this.connect(options);
    client.send({ type: "hello", protocol: 1, name });
    client.welcome = await client.expect({ type: "welcome" });
    return client;
  }

  // What `parley-server results` prints with these flags.
  async resultsText(...args) {
    const { status, stdout, stderr } = await parleyServer(["results", "--data", this.data, ...args]);
    assert.equal(status, 0, stderr);
    return stdout;
  }

  async results(...args) {
    return JSON.parse(await this.resultsText("--format", "json", ...args));
  }
}
