// What a board gets to play a task by hand. It sends moves and shows them; the judge has the rules.
import type { Progress, Role, TaskFunction } from "../core/types";
import type { Game, Turn } from "./game";

export interface BoardProps<Case = unknown, Scene = unknown> {
  game: Game;
  role: Role;
  turn: Turn;
  progress: Progress[];
  isActive: boolean;
  // Of GET /api/v1/sessions/ID/replay, when the game is over.
  secret?: { case: Case; scene: Scene };
}

export function calleeOf(role: Role, name: string): TaskFunction {
  const callee = role.calls.find((call) => call.name === name);
  // eslint-disable-next-line parley/untranslated-text -- only a board with a bug meets it
  if (!callee) throw new Error(`the role ${role.name} cannot call ${name}`);
  return callee;
}
