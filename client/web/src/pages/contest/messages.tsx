// Announcements, and questions with their answers.
import type { ComponentChildren } from "preact";

import { api, get, getAsGuest, post } from "../../core/api";
import { formatTime } from "../../core/format";
import { login } from "../../core/identity";
import { useAction } from "../../core/resource";
import type { Contest } from "../../core/types";
import { Field, Form, Loaded } from "../../ui/page";
import { useMessages, type Message } from "./data";

interface ItemProps {
  message: Message;
  heading: string;
  children?: ComponentChildren;
}

export function MessageItem({ message, heading, children }: ItemProps) {
  return (
    <li class={`message ${message.kind}`}>
      <p class="message-head">
        <strong>{heading}</strong> <small class="muted">{formatTime(message.created_at)}</small>
      </p>
      <p class="message-text">{message.text}</p>
      {message.answer !== undefined && (
        <div class="message-answer">
          <small class="muted">{message.public ? "Answer, for everyone" : "Private answer"}</small>
          <p class="message-text">{message.answer}</p>
        </div>
      )}
      {message.kind === "question" && message.answer === undefined && (
        <p>
          <span class="badge partial">Waiting for an answer</span>
        </p>
      )}
      {children}
    </li>
  );
}

export function latestFirst(messages: Message[]): Message[] {
  const changed = (message: Message) => Date.parse(message.answered_at ?? message.created_at);
  return [...messages].reverse().sort((a, b) => changed(b) - changed(a));
}

function headingOf({ kind, user }: Message): string {
  if (kind === "announcement") return "Announcement";
  return user ? "Your question" : "A contestant asked";
}

export function Messages({ contest }: { contest: Contest }) {
  // An organiser may be showing this page to the class, so it has no private questions for them.
  const resource = useMessages(contest.id, login.get()?.user.organiser ? getAsGuest : get);
  const action = useAction();
  const ask = async (text: (name: string) => string, form: HTMLFormElement) => {
    await post(api`contests/${contest.id}/messages`, { text: text("text") });
    form.reset();
    resource.reload();
  };
  return (
    <section class="card stack" aria-label="Messages">
      <h2>Messages</h2>
      {contest.is_contestant && (
        <Form action={action} onSubmit={ask}>
          <Field label="Your question" hint="If it is answered for everyone, your name is left out.">
            <textarea name="text" rows={2} required />
          </Field>
          <div>
            <button>Ask the organisers</button>
          </div>
        </Form>
      )}
      <Loaded from={resource}>
        {({ messages }) =>
          messages.length === 0 ? (
            <p class="muted">Announcements and answers will appear here.</p>
          ) : (
            <ul class="messages">
              {latestFirst(messages).map((message) => (
                <MessageItem key={message.id} message={message} heading={headingOf(message)} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </section>
  );
}
