// Said before a practice score that might be taken for a ranked one.
import { rich, t } from "../../core/i18n";
import { login } from "../../core/identity";
import { href } from "../../core/router";
import type { Attempt } from "../../core/types";
import { useOwnContests } from "../task/ranked_choice";

export function PracticeWarning({ attempt: { task, user, upsolves, samples_only: isOfSamples } }: { attempt: Attempt }) {
  const { contests, counting } = useOwnContests(task, login.value?.user.username === user);
  if (upsolves) {
    const contest = <a href={href("contests", upsolves)}>{contests.find(({ id }) => id === upsolves)?.title ?? upsolves}</a>;
    return (
      <p class="notice">
        <strong>{t("This is upsolving.")}</strong>{" "}
        {rich("It meets all the cases of {contest}. Its points show beside the score there, and do not change it.", { contest })}
      </p>
    );
  }
  if (!isOfSamples && !contests.some(({ is_contestant, tasks }) => is_contestant && tasks.some(({ id }) => id === task))) return null;
  return (
    <p class="notice partial">
      <strong>{isOfSamples ? t("Only the samples were run, and nothing counts.") : t("This is practice, so nothing counts.")}</strong>{" "}
      {isOfSamples && t("This is practice, and its score says nothing of the other cases.")}
      {counting.map(({ id, title }) => (
        <>
          {" "}
          <a href={href("contests", id, "tasks", task)}>{t("Make an attempt that counts in {title}.", { title })}</a>
        </>
      ))}
    </p>
  );
}
