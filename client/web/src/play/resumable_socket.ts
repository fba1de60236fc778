// A WebSocket for one session, which outlasts cuts, as "Resuming" in docs/protocol.md describes.
import { signal } from "@preact/signals";

import { isSocketLost } from "../core/connection";
import { t } from "../core/i18n";
import { guestName, login } from "../core/identity";
import type { ClientMessage, ServerMessage } from "../core/types";

export const session = 1;

// As performance.now() counts.
export interface Deadlines {
  sessionEndsAt: number;
  // Not known in a partner's turn.
  moveEndsAt?: number;
}

const retryMs = 1000;
// A network can fail without a word. Resuming loses nothing, so a long silence is taken for a cut.
const maxSilenceMs = 8000;
// A player who waits sends no move, so the server is probed. Its answer has the time left, which a move changes.
const probeDelayMs = { afterMove: 100, atRest: 2000 };
const messagesPerAck = 32;
const closeCodes = { done: 1000, cut: 4000 };

export class ResumableSocket {
  readonly deadlines = signal<Deadlines | undefined>(undefined);
  private socket?: WebSocket;
  private isWelcomed = false;
  private resumeKey?: string;
  private received = 0;
  private acknowledged = 0;
  private readonly unacknowledged: string[] = [];
  private timer = 0;
  private probeTimer = 0;

  // After `onFailure` it is closed for good.
  constructor(
    private readonly onMessage: (message: ServerMessage) => void,
    private readonly onFailure: (reason: string) => void,
  ) {
    addEventListener("pagehide", this.leavePage);
    this.connect();
  }

  send(message: ClientMessage): void {
    const text = JSON.stringify(message);
    this.unacknowledged.push(text);
    if (!this.isWelcomed) return;
    this.transmit(text);
    this.probeIn(probeDelayMs.afterMove);
  }

  resign(): void {
    this.send({ type: "resign", session, message: "the game was given up" });
  }

  // The server abandons what is open.
  close(): void {
    removeEventListener("pagehide", this.leavePage);
    this.disconnect(closeCodes.done);
    isSocketLost.value = false;
  }

  private readonly leavePage = () => this.fail(t("The game ended when you left the page."));

  private fail(reason: string): void {
    this.close();
    this.onFailure(reason);
  }

  private transmit(text: string): void {
    this.socket?.send(text);
    this.timer ||= setTimeout(() => this.retry(), maxSilenceMs);
  }

  private probeIn(delayMs: number): void {
    clearTimeout(this.probeTimer);
    this.probeTimer = setTimeout(() => this.transmit(JSON.stringify({ type: "ack", received: 0 })), delayMs);
  }

  private stopTimer(): void {
    clearTimeout(this.timer);
    this.timer = 0;
  }

  private disconnect(code: number): void {
    this.stopTimer();
    clearTimeout(this.probeTimer);
    this.isWelcomed = false;
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close(code);
    this.socket = undefined;
  }

  private connect(): void {
    this.disconnect(closeCodes.cut);
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.socket = new WebSocket(address));
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: 1, ...this.credentials() }));
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = () => this.retry();
    this.timer = setTimeout(() => this.retry(), maxSilenceMs);
  }

  private retry(): void {
    this.disconnect(closeCodes.cut);
    isSocketLost.value = true;
    this.timer = setTimeout(() => this.connect(), retryMs);
  }

  private credentials(): object {
    if (this.resumeKey) return { resume_key: this.resumeKey, received: this.received };
    const token = login.value?.token;
    return { resumable: true, ...(token ? { token } : { name: guestName.value }) };
  }

  private receive(message: ServerMessage): void {
    this.stopTimer();
    this.probeIn(message.type === "ack" || message.type === "time_left" ? probeDelayMs.atRest : probeDelayMs.afterMove);
    if (message.type === "ack") return this.dropAcknowledged(message.received);
    if (message.type === "welcome") {
      this.isWelcomed = true;
      this.resumeKey = message.resume_key;
      this.dropAcknowledged(message.received ?? 0);
      for (const text of this.unacknowledged) this.transmit(text);
      isSocketLost.value = false;
      return;
    }
    if (!this.isWelcomed && message.type === "error") return this.fail(message.message);
    if (++this.received % messagesPerAck === 0) {
      this.socket?.send(JSON.stringify({ type: "ack", received: this.received }));
    }
    if (message.type !== "time_left") return this.onMessage(message);
    const now = performance.now();
    this.deadlines.value = { sessionEndsAt: now + message.session_ms, moveEndsAt: message.move_ms === undefined ? undefined : now + message.move_ms };
  }

  private dropAcknowledged(count: number): void {
    this.unacknowledged.splice(0, count - this.acknowledged);
    this.acknowledged = count;
  }
}
