// One session that is played by hand, on a connection of its own.
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";

import type { CaseResult, Invoke, Join, Options, Progress, ServerMessage, Start, TaskFunction } from "../core/types";
import { ResumableSocket, session } from "./resumable_socket";

export interface Call {
  function: string;
  args: number[];
  value?: number;
  isAwaited: boolean;
}

// One run of a role's function.
export interface Turn extends Invoke {
  calls: Call[];
  hasReturned: boolean;
  value?: number;
}

export interface GameState {
  task?: string; // once a partner has joined
  turn?: Turn;
  progress: Progress[];
  joinCode?: string;
  partner?: string;
  result?: CaseResult;
  // Why the game cannot start or go on.
  failure?: Error;
}

export type GameRequest = Omit<Join, "session"> | (Omit<Start, "session"> & { params: Options; options: Options });

function withValue(turn: Turn, value: number): Turn {
  const answered = turn.calls.find((call) => call.isAwaited);
  return { ...turn, calls: turn.calls.map((call) => (call === answered ? { ...call, value, isAwaited: false } : call)) };
}

export class Game {
  readonly state = signal<GameState>({ progress: [] });
  readonly socket = new ResumableSocket(
    (message) => this.receive(message),
    (reason) => this.update({ failure: new Error(reason) }),
  );

  constructor(request: GameRequest) {
    this.socket.send({ ...request, session, ...(request.type === "start" && { watch: true }) });
  }

  call({ name, returns_value }: TaskFunction, args: number[]): void {
    const turn = openTurn(this.state.value);
    if (!turn) return;
    this.socket.send({ type: "call", session, function: name, args });
    this.update({ turn: { ...turn, calls: [...turn.calls, { function: name, args, isAwaited: returns_value }] } });
  }

  finishTurn(value?: number): void {
    const turn = openTurn(this.state.value);
    if (!turn) return;
    this.socket.send({ type: "return", session, value });
    this.update({ turn: { ...turn, hasReturned: true, value } });
  }

  leave(): void {
    this.socket.close();
  }

  private update(change: Partial<GameState>): void {
    this.state.value = { ...this.state.value, ...change };
  }

  private receive(message: ServerMessage): void {
    const { turn, progress } = this.state.value;
    switch (message.type) {
      case "invoke":
        return this.update({ turn: { ...message, calls: [], hasReturned: false } });
      case "result":
        return this.update({ turn: turn && withValue(turn, message.value) });
      case "progress":
        return this.update({ progress: [...progress, message] });
      case "join_code":
        return this.update({ joinCode: message.code });
      case "joined":
        return this.update({ task: message.task, partner: message.partner });
      case "verdict":
        this.leave();
        return this.update({ result: message });
      case "error":
        this.leave();
        return this.update({ failure: new Error(message.message) });
    }
  }
}

// The turn, if a move may be made in it.
export function openTurn({ turn, result, failure }: GameState): Turn | undefined {
  return turn?.hasReturned || result || failure ? undefined : turn;
}

// `last` is how the latest game was opened. `open` leaves the game, and opens another if there is a request.
export function useGame() {
  const [{ game, last }, setGame] = useState<{ game?: Game; last?: GameRequest }>({});
  useEffect(() => () => game?.leave(), [game]);
  const state: GameState = game?.state.value ?? { progress: [] };
  const open = (request?: GameRequest) => setGame({ game: request && new Game(request), last: request ?? last });
  return { game, state, last, open };
}
