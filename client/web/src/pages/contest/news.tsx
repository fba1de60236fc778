// Shows a contestant, on every page, each announcement and answer until they have marked it as read.
import { login } from "../../core/identity";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import { storedValue } from "../../core/stored";
import type { Contest } from "../../core/types";
import { useValue } from "../../core/value";
import { pollMs, useMessages, type Message } from "./data";
import { latestFirst } from "./messages";

// By "USERNAME CONTEST", the stamps of the messages that were read.
const readMessages = storedValue<Record<string, string[]>>("read-messages", {});

// An answer that is corrected is news again.
const stampOf = (message: Message) => `${message.id} ${message.answered_at ?? ""}`;

function Unread({ contest, username }: { contest: Contest; username: string }) {
  const messages = useMessages(contest.id).data?.messages ?? [];
  const key = `${username} ${contest.id}`;
  const read = useValue(readMessages)[key] ?? [];
  const isNews = (message: Message) => message.kind === "announcement" || message.answer !== undefined;
  const [latest, ...others] = latestFirst(messages).filter((each) => isNews(each) && !read.includes(stampOf(each)));
  if (!latest) return null;
  const markRead = () => readMessages.set({ ...readMessages.get(), [key]: [...read, stampOf(latest)] });
  return (
    <div class="card news-item">
      <strong>{latest.kind === "announcement" ? "New announcement" : "New answer"}</strong>
      {latest.kind === "question" && <p class="muted news-question">{latest.text}</p>}
      <p class="message-text">{latest.answer ?? latest.text}</p>
      <div class="row">
        <button class="primary" onClick={markRead}>
          Mark as read
        </button>
        <a href={href("contests", contest.id)}>{others.length > 0 ? `${others.length} more unread` : "All messages"}</a>
      </div>
    </div>
  );
}

export function ContestNews() {
  const user = useValue(login)?.user;
  const { data } = useResource<{ contests: Contest[] }>(user && !user.organiser ? "contests" : null, 2 * pollMs);
  const current = data?.contests.filter(({ is_contestant, phase }) => is_contestant && phase !== "over");
  return (
    <aside class="news not-printed" aria-label="New messages" aria-live="polite">
      {user && current?.map((contest) => <Unread key={contest.id} contest={contest} username={user.username} />)}
    </aside>
  );
}
