// One session that is played by hand, on a link of its own.
import { useEffect, useState } from "preact/hooks";

import type { CaseResult, TaskFunction } from "../core/types";
import { useValue, Value } from "../core/value";
import { Link } from "./link";

export interface Call {
  function: string;
  args: number[];
  value?: number;
  isAwaited: boolean;
}

// One run of a role's function.
export interface Turn {
  role: string;
  function: string;
  args: (number | number[])[];
  calls: Call[];
  hasReturned: boolean;
  value?: number;
}

export interface Progress {
  queries: number;
  score: number;
  drawing: unknown;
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

type Choices = Record<string, number | boolean>;

export type Opening =
  | { type: "start"; task: string; params: Choices; options: Choices; hand_over?: string }
  | { type: "join"; code: string };

type Message =
  | { type: "invoke"; role: string; function: string; args: Turn["args"] }
  | { type: "result"; value: number }
  | ({ type: "progress" } & Progress)
  | { type: "join_code"; code: string }
  | { type: "joined"; task: string; partner: string }
  | ({ type: "verdict" } & CaseResult)
  | { type: "error"; message: string };

const session = 1;

function withValue(turn: Turn, value: number): Turn {
  const answered = turn.calls.find((call) => call.isAwaited);
  return { ...turn, calls: turn.calls.map((call) => (call === answered ? { ...call, value, isAwaited: false } : call)) };
}

export class Game {
  readonly state = new Value<GameState>({ progress: [] });
  private readonly link = new Link<Message>(
    (message) => this.receive(message),
    (reason) => this.update({ failure: new Error(reason) }),
  );

  constructor(opening: Opening) {
    this.link.send({ ...opening, session, ...(opening.type === "start" && { watch: true }) });
  }

  call({ name, returns_value }: TaskFunction, args: number[]): void {
    const turn = this.openTurn();
    if (!turn) return;
    this.link.send({ type: "call", session, function: name, args });
    this.update({ turn: { ...turn, calls: [...turn.calls, { function: name, args, isAwaited: returns_value }] } });
  }

  finishTurn(value?: number): void {
    const turn = this.openTurn();
    if (!turn) return;
    this.link.send({ type: "return", session, value });
    this.update({ turn: { ...turn, hasReturned: true, value } });
  }

  giveUp(): void {
    this.link.send({ type: "resign", session, message: "the game was given up" });
  }

  leave(): void {
    this.link.close();
  }

  private openTurn(): Turn | undefined {
    const state = this.state.get();
    return mayMove(state) ? state.turn : undefined;
  }

  private update(change: Partial<GameState>): void {
    this.state.set({ ...this.state.get(), ...change });
  }

  private receive(message: Message): void {
    const { turn, progress } = this.state.get();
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

export function mayMove({ turn, result, failure }: GameState): boolean {
  return turn !== undefined && !turn.hasReturned && !result && !failure;
}

const noGame = new Value<GameState>({ progress: [] });

interface PageGame {
  game?: Game;
  state: GameState;
  // How the latest game was opened.
  last?: Opening;
  // Leaves the game, and opens another if there is an opening.
  open: (opening?: Opening) => void;
}

export function useGame(): PageGame {
  const [{ game, last }, setGame] = useState<{ game?: Game; last?: Opening }>({});
  useEffect(() => () => game?.leave(), [game]);
  const state = useValue(game?.state ?? noGame);
  return { game, state, last, open: (opening) => setGame({ game: opening && new Game(opening), last: opening ?? last }) };
}
