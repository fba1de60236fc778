// One session in text that is played by hand: the player takes the program's place.
import { signal } from "@preact/signals";

import { withLineEnd } from "../core/format";
import type { CaseResult, ServerMessage } from "../core/types";
import type { Turn } from "../ui/dialogue";
import { ResumableSocket, session } from "./resumable_socket";

export type ChosenCase = { name: string } | { input: string };

export interface ConversationState {
  turns: Turn[];
  // From a `run` until the player ends it.
  isRunning: boolean;
  hasInputEnded: boolean;
  result?: CaseResult;
  // Why it cannot start or go on.
  failure?: Error;
}

// Of one turn. Nobody reads more by hand, and the page would crawl.
const maxShownCharacters = 100_000;
// Each may take six bytes in JSON, and a message has a limit.
const maxSentCharacters = 4000;

function withText(turns: Turn[], type: "input" | "output", text: string): Turn[] {
  const last = turns.at(-1);
  if (text === "") return turns;
  const bytes = new Blob([text]).size;
  if (last?.type === "cut" && type === "input") return [...turns.slice(0, -1), { type: "cut", bytes: last.bytes + bytes }];
  if (last?.type !== type) return [...turns, { type, text }];
  if (type === "input" && last.text.length > maxShownCharacters) return [...turns, { type: "cut", bytes }];
  return [...turns.slice(0, -1), { type, text: last.text + text }];
}

export class Conversation {
  readonly state = signal<ConversationState>({ turns: [], isRunning: false, hasInputEnded: false });
  readonly socket = new ResumableSocket(
    (message) => this.receive(message),
    (reason) => this.update({ isRunning: false, failure: new Error(reason) }),
  );

  constructor(task: string, chosen: ChosenCase) {
    this.socket.send({ type: "start", session, task, case: chosen, watch: true });
  }

  write(lines: string): void {
    const { turns, isRunning } = this.state.value;
    if (!isRunning) return;
    const text = withLineEnd(lines);
    for (const [piece] of text.matchAll(new RegExp(`.{1,${maxSentCharacters}}`, "gsu"))) this.socket.send({ type: "output", session, text: piece });
    this.update({ turns: withText(turns, "output", text) });
  }

  endRun(): void {
    if (!this.state.value.isRunning) return;
    this.socket.send({ type: "exit", session });
    this.update({ isRunning: false });
  }

  leave(): void {
    this.socket.close();
  }

  private update(change: Partial<ConversationState>): void {
    this.state.value = { ...this.state.value, ...change };
  }

  private receive(message: ServerMessage): void {
    const { turns, isRunning } = this.state.value;
    switch (message.type) {
      case "run":
        return this.update({ turns: message.pass > 1 ? [...turns, { type: "pass", number: message.pass }] : turns, isRunning: true, hasInputEnded: false });
      case "input":
        if (isRunning) this.update({ turns: withText(turns, "input", message.text), hasInputEnded: message.end === true });
        return;
      case "verdict":
        this.leave();
        return this.update({ isRunning: false, result: message });
      case "error":
        this.leave();
        return this.update({ isRunning: false, failure: new Error(message.message) });
    }
  }
}
