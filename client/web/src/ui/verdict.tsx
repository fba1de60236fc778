// A verdict as a sign and words, so that its colour is never the only signal.
import type { Verdict } from "../core/types";

export type Tone = "good" | "partial" | "bad" | "neutral";

export const signs: Record<Tone, string> = { good: "✓", partial: "◐", bad: "✕", neutral: "–" };

export function toneOf(verdict: Verdict): Tone {
  if (verdict === "accepted") return "good";
  if (verdict === "partial") return "partial";
  return verdict === "withheld" || verdict === "judge_error" ? "neutral" : "bad";
}

export function VerdictBadge({ verdict }: { verdict: Verdict }) {
  const tone = toneOf(verdict);
  return (
    <span class={`badge ${tone}`}>
      <span aria-hidden="true">{signs[tone]}</span> {verdict.replaceAll("_", " ")}
    </span>
  );
}
