// Whether an upload counts in a contest. The server decides, and this tells the user beforehand.
import { counted } from "../../core/format";
import { login } from "../../core/identity";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import type { Contest, ContestStatus } from "../../core/types";
import { optionsIn } from "./options";

export type Allowance = { attemptsLeft: number; limit: number } | { refusal: string };

export function allowanceIn(contest: ContestStatus, task: string): Allowance {
  const entry = contest.tasks.find(({ id }) => id === task);
  if (!login.value) return { refusal: "Log in to make an attempt that counts." };
  if (!contest.is_contestant) return { refusal: "You are not a contestant of this contest." };
  if (contest.homework?.would_have_ms) return { refusal: "You have not begun this homework. Start your clock on its page." };
  if (contest.phase === "upcoming") return { refusal: "Your time in the contest has not started." };
  if (contest.phase === "over") return { refusal: "Your time in the contest is over." };
  if (!entry) return { refusal: "This task is not in the contest." };
  if (!entry.accepts.includes("upload")) return { refusal: "In this contest, the task is played from the command line." };
  const attemptsLeft = entry.attempt_limit - (entry.attempts ?? 0);
  if (attemptsLeft <= 0) return { refusal: `You have used your ${counted(entry.attempt_limit, "attempt", "attempts")}.` };
  return { attemptsLeft, limit: entry.attempt_limit };
}

// Whether her ordinary upload to the task upsolves this contest, as long as no other is in the way.
export function mayUpsolve({ sealed, is_contestant, virtual, tasks }: Contest, task: string): boolean {
  return !sealed && (is_contestant || virtual !== undefined) && tasks.some(({ id }) => id === task);
}

export function UpsolveNotice({ title }: { title: string }) {
  return (
    <p class="notice" role="status">
      <strong>Upsolving.</strong> {title} is over. An upload meets all its cases, unless an unfinished contest has the task. Its points show beside your
      score, and do not change it.
    </p>
  );
}

// A contestant who has strayed to the practice page must not think that it counts.
export function PracticeNotice({ task }: { task: string }) {
  const contests = useResource<{ contests: Contest[] }>(login.value && "contests", 10_000).data?.contests ?? [];
  const running = contests.filter((contest) => "attemptsLeft" in allowanceIn(contest, task));
  if (running.length === 0 && contests.some((contest) => mayUpsolve(contest, task))) return <UpsolveNotice title="Your contest with this task" />;
  return (
    <p class={`notice ${running.length > 0 ? "partial" : "neutral"}`}>
      <strong>Practice: this upload does not count</strong> in any contest.{" "}
      {running.map((contest) => (
        <>
          <a href={href("contests", contest.id, "tasks", task)}>Make it count in {contest.title}. </a>
          {optionsIn(contest, task) && "That contest changes the task's options, and this page does not use them. "}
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
        <strong>Practice: this upload does not count.</strong> {allowance.refusal}
        {hasSecretCases && contest.sealed && !login.value?.user.organiser && " It meets only the samples."}
      </p>
    );
  }
  return (
    <div class="ranked-choice" role="radiogroup" aria-label="Whether the upload counts">
      <label>
        <input type="radio" name="ranked-choice" checked={isRanked} onChange={() => choose(true)} />
        <strong>Counts in {contest.title}</strong>
        <small>
          {allowance.attemptsLeft} of {counted(allowance.limit, "attempt", "attempts")} left. One that does not compile is free.
        </small>
      </label>
      <label>
        <input type="radio" name="ranked-choice" checked={!isRanked} onChange={() => choose(false)} />
        <strong>Practice only</strong>
        <small>Does not count, uses no attempt, and {hasSecretCases ? "meets only the samples" : "shows every case"}.</small>
      </label>
    </div>
  );
}
