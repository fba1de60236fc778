// Whether an upload counts in a contest. The server decides, and this tells the user beforehand.
import { api, get } from "../../core/api";
import { rich, t } from "../../core/i18n";
import { login } from "../../core/identity";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import type { Contest, ContestStatus } from "../../core/types";
import { optionsIn } from "./options";

export type Allowance = { attemptsLeft: number; limit: number } | { refusal: string };

export function allowanceIn(contest: ContestStatus, task: string): Allowance {
  const entry = contest.tasks.find(({ id }) => id === task);
  if (!login.value) return { refusal: t("Log in to make an attempt that counts.") };
  if (!contest.is_contestant) return { refusal: t("You are not a contestant of this contest.") };
  if (contest.homework?.would_have_ms) return { refusal: t("You have not begun this homework. Start your clock on its page.") };
  if (contest.phase === "upcoming") return { refusal: t("Your time in the contest has not started.") };
  if (contest.phase === "over") return { refusal: t("Your time in the contest is over.") };
  if (!entry) return { refusal: t("This task is not in the contest.") };
  if (!entry.accepts.includes("upload")) return { refusal: t("In this contest, the task is played from the command line.") };
  const attemptsLeft = entry.attempt_limit - (entry.attempts ?? 0);
  if (attemptsLeft <= 0) return { refusal: t("You have used your {limit, plural, one {# attempt} other {# attempts}}.", { limit: entry.attempt_limit }) };
  return { attemptsLeft, limit: entry.attempt_limit };
}

// Whether her ordinary upload to the task upsolves this contest, as long as no other is in the way.
export function mayUpsolve({ sealed, is_contestant, virtual, tasks }: Contest, task: string): boolean {
  return !sealed && (is_contestant || virtual !== undefined) && tasks.some(({ id }) => id === task);
}

// The list of contests does not say how many attempts she has used.
async function readWithAttempts(path: string): Promise<ContestStatus[]> {
  const { contests } = await get<{ contests: Contest[] }>(path);
  return Promise.all(contests.map((one) => (one.is_contestant && one.phase === "running" ? get<ContestStatus>(api`contests/${one.id}/status`) : one)));
}

// Her contests, and those of them in which an upload to the task would count now.
export function useOwnContests(task: string, isWanted = true) {
  const contests = useResource(isWanted && login.value ? "contests" : null, 10_000, readWithAttempts).data ?? [];
  return { contests, counting: contests.filter((contest) => "attemptsLeft" in allowanceIn(contest, task)) };
}

export function UpsolveNotice({ title }: { title?: string }) {
  return (
    <p class="notice" role="status">
      <strong>{t("Upsolving.")}</strong> {title ? t("{title} is over.", { title }) : t("Your contest with this task is over.")}{" "}
      {t("An upload meets all its cases, unless an unfinished contest has the task. Its points show beside your score, and do not change it.")}
    </p>
  );
}

// A contestant who has strayed to the practice page must not think that it counts.
export function PracticeNotice({ task }: { task: string }) {
  const { contests, counting } = useOwnContests(task);
  const isContested = contests.some(({ is_contestant, phase, tasks }) => is_contestant && phase === "running" && tasks.some(({ id }) => id === task));
  if (!isContested && contests.some((contest) => mayUpsolve(contest, task))) return <UpsolveNotice />;
  return (
    <p class={`notice ${isContested ? "partial" : "neutral"}`}>
      {rich("<strong>Practice: this upload does not count</strong> in any contest.", { strong: (text) => <strong>{text}</strong> })}{" "}
      {counting.map((contest) => (
        <>
          <a href={href("contests", contest.id, "tasks", task)}>{t("Make it count in {title}.", { title: contest.title })}</a>{" "}
          {optionsIn(contest, task) && t("That contest changes the task's options, and this page does not use them.")}{" "}
        </>
      ))}
    </p>
  );
}

interface RankedChoiceProps {
  contest: Contest;
  hasSecretCases: boolean;
  allowance: Allowance;
  isRanked: boolean;
  choose: (isRanked: boolean) => void;
}

export function RankedChoice({ contest, hasSecretCases, allowance, isRanked, choose }: RankedChoiceProps) {
  if ("refusal" in allowance) {
    return (
      <p class="notice partial" role="status">
        <strong>{t("Practice: this upload does not count.")}</strong> {allowance.refusal}{" "}
        {hasSecretCases && contest.sealed && !login.value?.user.organiser && t("It meets only the samples.")}
      </p>
    );
  }
  return (
    <div class="ranked-choice" role="radiogroup" aria-label={t("Whether the upload counts")}>
      <label>
        <input type="radio" name="ranked-choice" checked={isRanked} onChange={() => choose(true)} />
        <strong>{t("Counts in {title}", { title: contest.title })}</strong>
        <small>
          {t("{left} of {limit, plural, one {# attempt} other {# attempts}} left. One that does not compile is free.", {
            left: allowance.attemptsLeft,
            limit: allowance.limit,
          })}
        </small>
      </label>
      <label>
        <input type="radio" name="ranked-choice" checked={!isRanked} onChange={() => choose(false)} />
        <strong>{t("Practice only")}</strong>
        <small>{hasSecretCases ? t("Does not count, uses no attempt, and meets only the samples.") : t("Does not count, uses no attempt, and shows every case.")}</small>
      </label>
    </div>
  );
}
