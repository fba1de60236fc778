// A verdict as a sign and words, so that its colour is never the only signal.
import { t } from "../core/i18n";
import type { VerdictName } from "../core/types";

export type Tone = "good" | "partial" | "bad" | "neutral";

export const signs: Record<Tone, string> = { good: "✓", partial: "◐", bad: "✕", neutral: "–" };

export function toneOf(verdict: VerdictName): Tone {
  if (verdict === "accepted") return "good";
  if (verdict === "partial") return "partial";
  return verdict === "withheld" || verdict === "judge_error" ? "neutral" : "bad";
}

const labels: Record<VerdictName, () => string> = {
  accepted: () => t("accepted"),
  partial: () => t("partial"),
  wrong_answer: () => t("wrong answer"),
  invalid_call: () => t("invalid call"),
  query_limit: () => t("query limit"),
  time_limit: () => t("time limit"),
  idle: () => t("idle"),
  memory_limit: () => t("memory limit"),
  output_limit: () => t("output limit"),
  runtime_error: () => t("runtime error"),
  compile_error: () => t("compile error"),
  abandoned: () => t("abandoned"),
  judge_error: () => t("judge error"),
  withheld: () => t("withheld"),
};

export const verdictLabel = (verdict: VerdictName) => labels[verdict]();

export function VerdictBadge({ verdict }: { verdict: VerdictName }) {
  const tone = toneOf(verdict);
  return (
    <span class={`badge ${tone}`}>
      <span aria-hidden="true">{signs[tone]}</span> {verdictLabel(verdict)}
    </span>
  );
}
