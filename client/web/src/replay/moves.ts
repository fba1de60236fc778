// Moves in words, much as a program has them.
import { t } from "../core/i18n";
import type { CaseResult } from "../core/types";
import type { Move } from "./types";

const wordOf = (value: unknown) => (Array.isArray(value) ? `[${value.join(", ")}]` : JSON.stringify(value));

export function describeMove(move: Move): string {
  if (move.type === "return") return move.value === undefined ? "return" : `return ${wordOf(move.value)}`;
  const call = `${move.function}(${move.args.map(wordOf).join(", ")})`;
  return move.type === "call" && move.value !== undefined ? `${call} → ${move.value}` : call;
}

export interface Mistake {
  step: number;
  label: string;
  // Of the button that goes to it.
  action: string;
}

const verdictsOnMoves = ["partial", "wrong_answer", "invalid_call", "query_limit"];

// A program that crashed or ran out of time need not have made a wrong move.
export function mistakeOf(record: CaseResult, step?: number, attainableScore = 100): Mistake | undefined {
  if (step === undefined) return undefined;
  const isWrongMove = verdictsOnMoves.includes(record.verdict) || attainableScore === 0;
  if (isWrongMove) return { step, label: t("first mistake"), action: t("Go to the first mistake") };
  return { step, label: t("last move"), action: t("Go to the last move") };
}
