// Shows a contestant, on every page, each announcement and answer until they have marked it as read.
import { useEffect } from "preact/hooks";

import { t } from "../../core/i18n";
import { login } from "../../core/identity";
import { href } from "../../core/router";
import { storedSignal } from "../../core/stored";
import type { Contest, ContestMessage } from "../../core/types";
import { pollMs, useMessages } from "./data";
import { changeTimeOf, latestFirst } from "./messages";
import { nearest } from "./order";

const dayMs = 24 * 60 * 60_000;
const latePollMs = 30_000;

// By "USERNAME CONTEST", the versions of the messages that were read.
const readMessages = storedSignal<Record<string, string[]>>("read-messages", {});

// An answer that is corrected is unread again.
const versionOf = (message: ContestMessage) => `${message.id} ${message.answered_at ?? ""}`;

function LatestUnread({ contest, username }: { contest: Contest; username: string }) {
  const finishedAt = contest.sealed ? -Infinity : Date.parse(contest.end ?? contest.now);
  const isLongOver = !contest.sealed && Date.parse(contest.now) - finishedAt > dayMs;
  const messages = useMessages(contest.id, undefined, isLongOver ? latePollMs : pollMs).data?.messages;
  const key = `${username} ${contest.id}`;
  // On a computer that she did not use in a finished contest, only what came after its end is new.
  const read = readMessages.value[key] ?? messages?.filter((each) => changeTimeOf(each) < finishedAt).map(versionOf) ?? [];
  const keep = (versions: string[]) => (readMessages.value = { ...readMessages.value, [key]: versions });
  useEffect(() => {
    if (messages && !readMessages.value[key]) keep(read);
  }, [messages]);

  const isNotice = (message: ContestMessage) => message.kind === "announcement" || message.answer !== undefined;
  const [latest, ...others] = latestFirst(messages ?? []).filter((each) => isNotice(each) && !read.includes(versionOf(each)));
  if (!latest) return null;
  return (
    <div class="card stack unread-item">
      <p>
        <strong>{latest.kind === "announcement" ? t("New announcement") : t("New answer")}</strong>
        <small class="block muted">{contest.title}</small>
      </p>
      {latest.kind === "question" && <p class="muted unread-question">{latest.text}</p>}
      <p class="as-written" tabIndex={0}>
        {latest.answer ?? latest.text}
      </p>
      <div class="row">
        <button class="primary" onClick={() => keep([...read, versionOf(latest)])}>
          {t("Mark as read")}
        </button>
        <a href={href("contests", contest.id)}>
          {others.length > 0 ? t("{count, plural, one {# more unread} other {# more unread}}", { count: others.length }) : t("All messages")}
        </a>
      </div>
    </div>
  );
}

export function UnreadMessages({ contests }: { contests: Contest[] }) {
  const user = login.value?.user;
  const near = nearest(contests.filter((contest) => contest.is_contestant));
  const isWatched = (contest: Contest) => near.includes(contest) || contest.virtual || (contest.is_contestant && contest.phase === "over" && contest.sealed);
  return (
    <aside class="unread not-printed" aria-label={t("New messages")} aria-live="polite">
      {user?.organiser === false && contests.filter(isWatched).map((contest) => <LatestUnread key={contest.id} contest={contest} username={user.username} />)}
    </aside>
  );
}
