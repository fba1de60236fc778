// Shows a contestant, on every page, each announcement and answer until they have marked it as read.
import { login } from "../../core/identity";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import { storedSignal } from "../../core/stored";
import type { Contest, ContestMessage } from "../../core/types";
import { pollMs, useMessages } from "./data";
import { latestFirst } from "./messages";
import { nearest } from "./order";

// By "USERNAME CONTEST", the versions of the messages that were read.
const readMessages = storedSignal<Record<string, string[]>>("read-messages", {});

// An answer that is corrected is unread again.
const versionOf = (message: ContestMessage) => `${message.id} ${message.answered_at ?? ""}`;

function LatestUnread({ contest, username }: { contest: Contest; username: string }) {
  const messages = useMessages(contest.id).data?.messages ?? [];
  const key = `${username} ${contest.id}`;
  const read = readMessages.value[key] ?? [];
  const isNotice = (message: ContestMessage) => message.kind === "announcement" || message.answer !== undefined;
  const [latest, ...others] = latestFirst(messages).filter((each) => isNotice(each) && !read.includes(versionOf(each)));
  if (!latest) return null;
  const markRead = () => (readMessages.value = { ...readMessages.value, [key]: [...read, versionOf(latest)] });
  return (
    <div class="card stack unread-item">
      <strong>{latest.kind === "announcement" ? "New announcement" : "New answer"}</strong>
      {latest.kind === "question" && <p class="muted unread-question">{latest.text}</p>}
      <p class="as-written">{latest.answer ?? latest.text}</p>
      <div class="row">
        <button class="primary" onClick={markRead}>
          Mark as read
        </button>
        <a href={href("contests", contest.id)}>{others.length > 0 ? `${others.length} more unread` : "All messages"}</a>
      </div>
    </div>
  );
}

export function UnreadMessages() {
  const user = login.value?.user;
  const { data } = useResource<{ contests: Contest[] }>(user && !user.organiser ? "contests" : null, 2 * pollMs);
  const current = data && nearest(data.contests.filter(({ is_contestant, phase }) => is_contestant && phase !== "over"));
  return (
    <aside class="unread not-printed" aria-label="New messages" aria-live="polite">
      {user && current?.map((contest) => <LatestUnread key={contest.id} contest={contest} username={user.username} />)}
    </aside>
  );
}
