// A WebSocket to the server that outlasts cuts, as "Resuming" in docs/protocol.md describes.
import { noteLink } from "../core/connection";
import { guestName, login } from "../core/identity";

interface Refusal {
  type: "error";
  message: string;
}

type Envelope = Refusal | { type: "welcome"; resume_key: string; received: number } | { type: "ack"; received: number };

const retryMs = 1000;
// A network can fail without a word. Resuming loses nothing, so a long silence is taken for a cut.
const maxSilenceMs = 8000;
const messagesPerAck = 32;
const closeCodes = { done: 1000, cut: 4000 };

export class Link<Message> {
  private socket?: WebSocket;
  private isWelcome = false;
  private resumeKey?: string;
  private received = 0;
  private acknowledged = 0;
  private readonly unacknowledged: string[] = [];
  private timer = 0;

  // After `onFailure` the link is closed for good.
  constructor(
    private readonly onMessage: (message: Message) => void,
    private readonly onFailure: (reason: string) => void,
  ) {
    addEventListener("pagehide", this.leavePage);
    this.connect();
  }

  send(message: object): void {
    const text = JSON.stringify(message);
    this.unacknowledged.push(text);
    if (this.isWelcome) this.transmit(text);
  }

  // The server abandons what is open.
  close(): void {
    removeEventListener("pagehide", this.leavePage);
    this.drop(closeCodes.done);
    noteLink("play", false);
  }

  private readonly leavePage = () => this.fail("the game ended when you left the page");

  private fail(reason: string): void {
    this.close();
    this.onFailure(reason);
  }

  private transmit(text: string): void {
    this.socket?.send(text);
    this.timer ||= setTimeout(() => this.connect(), maxSilenceMs);
  }

  private stopTimer(): void {
    clearTimeout(this.timer);
    this.timer = 0;
  }

  private drop(code: number): void {
    this.stopTimer();
    this.isWelcome = false;
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close(code);
    this.socket = undefined;
  }

  private connect(): void {
    this.drop(closeCodes.cut);
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.socket = new WebSocket(address));
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: 1, ...this.claim() }));
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = () => this.retry();
    this.timer = setTimeout(() => this.retry(), maxSilenceMs);
  }

  private retry(): void {
    this.drop(closeCodes.cut);
    noteLink("play", true);
    this.timer = setTimeout(() => this.connect(), retryMs);
  }

  private claim(): object {
    if (this.resumeKey) return { resume_key: this.resumeKey, received: this.received };
    const token = login.get()?.token;
    return { resumable: true, ...(token ? { token } : { name: guestName.get() }) };
  }

  private receive(message: Envelope): void {
    this.stopTimer();
    if (message.type === "ack") return this.forget(message.received);
    if (message.type === "welcome") {
      this.isWelcome = true;
      this.resumeKey = message.resume_key;
      this.forget(message.received);
      for (const text of this.unacknowledged) this.transmit(text);
      return noteLink("play", false);
    }
    if (!this.isWelcome) return this.fail(message.message);
    if (++this.received % messagesPerAck === 0) {
      this.socket?.send(JSON.stringify({ type: "ack", received: this.received }));
    }
    this.onMessage(message as Message);
  }

  private forget(count: number): void {
    this.unacknowledged.splice(0, count - this.acknowledged);
    this.acknowledged = count;
  }
}
