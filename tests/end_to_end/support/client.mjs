// A WebSocket client that shares no code with Parley. It holds every message, in both directions,
// to the schema; only sendRaw skips that.
import assert from "node:assert/strict";
import { once } from "node:events";

import WebSocket from "ws";

import { assertHas, inTime } from "./checks.mjs";
import { assertFits } from "./schema.mjs";

export class Client {
  #inbox = [];
  #wake = () => {};
  #closeCode;
  #fault;
  #lastSession = 0;

  // Options are those of `ws`, and `protocols`.
  static async open(url, { protocols, ...options } = {}) {
    const client = new Client(new WebSocket(url, protocols, options));
    await inTime(once(client.socket, "open"), "the WebSocket to open");
    return client;
  }

  constructor(socket) {
    this.socket = socket;
    socket.on("message", (data, isBinary) => {
      try {
        assert(!isBinary, "the server sent a binary message");
        const message = JSON.parse(data);
        assertFits("server_message", message);
        this.#inbox.push(message);
      } catch (fault) {
        this.#fault ??= fault;
      }
      this.#wake();
    });
    socket.on("error", () => {}); // "close" follows, with code 1006
    socket.on("close", (code) => {
      this.#closeCode = code;
      this.#wake();
    });
  }

  send(message) {
    assertFits("client_message", message);
    this.sendRaw(message);
  }

  // Text and buffers go as they are, in a text message unless `binary`; anything else as JSON.
  sendRaw(data, { binary = false } = {}) {
    const verbatim = typeof data === "string" || Buffer.isBuffer(data);
    this.socket.send(verbatim ? data : JSON.stringify(data), { binary });
  }

  // The next message, or undefined once the connection has closed.
  async nextOrClose() {
    await this.#until(() => this.#inbox.length > 0 || this.#closeCode, "a message");
    return this.#inbox.shift();
  }

  async next() {
    const message = await this.nextOrClose();
    assert(message, `the connection closed with code ${this.#closeCode}`);
    return message;
  }

  // The next message, which must have these fields.
  async expect(fields) {
    const message = await this.next();
    assertHas(message, fields);
    return message;
  }

  // Waits for the connection to close, and gives the close code.
  async closed() {
    await this.#until(() => this.#closeCode, "the connection to close");
    return this.#closeCode;
  }

  // A session number above all that this has given.
  newSession() {
    return ++this.#lastSession;
  }

  // Opens a practice session, and gives its first `invoke`.
  start(fields) {
    const session = this.newSession();
    this.send({ type: "start", session, ...fields });
    return this.expect({ type: "invoke", session });
  }

  call(session, name, ...args) {
    this.send({ type: "call", session, function: name, args });
  }

  // Drops the connection. A message that broke the schema fails the test even if it was not read.
  dispose() {
    this.socket.terminate();
    if (this.#fault) throw this.#fault;
  }

  async #until(isReady, what) {
    while (!this.#fault && !isReady()) {
      await inTime(new Promise((resolve) => (this.#wake = resolve)), what);
    }
    if (this.#fault) throw this.#fault;
  }
}
