// Said before a practice score that might be taken for a ranked one.
import { login } from "../../core/identity";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import type { Attempt, Contest } from "../../core/types";

export function PracticeWarning({ attempt: { task, user, upsolves, samples_only: isOfSamples } }: { attempt: Attempt }) {
  const contests = useResource<{ contests: Contest[] }>(login.value?.user.username === user ? "contests" : null).data?.contests ?? [];
  const own = contests.filter(({ is_contestant, tasks }) => is_contestant && tasks.some(({ id }) => id === task));
  if (upsolves) {
    return (
      <p class="notice">
        <strong>This is upsolving.</strong> It meets all the cases of{" "}
        <a href={href("contests", upsolves)}>{contests.find(({ id }) => id === upsolves)?.title ?? upsolves}</a>. Its points show beside the score there, and do not
        change it.
      </p>
    );
  }
  if (!isOfSamples && own.length === 0) return null;
  return (
    <p class="notice partial">
      <strong>{isOfSamples ? "Only the samples were run, and nothing counts." : "This is practice, so nothing counts."}</strong>{" "}
      {isOfSamples && "This is practice, and its score says nothing of the other cases. "}
      {own
        .filter(({ phase }) => phase === "running")
        .map(({ id, title }) => (
          <a href={href("contests", id, "tasks", task)}>Make an attempt that counts in {title}. </a>
        ))}
    </p>
  );
}
