// Announcements, and questions with their answers.
import type { ComponentChildren } from "preact";

import { api, get, getAsGuest, post } from "../../core/api";
import { formatTime } from "../../core/format";
import { t } from "../../core/i18n";
import { login } from "../../core/identity";
import type { Contest, ContestMessage } from "../../core/types";
import { Form, TextArea, type FormText } from "../../ui/form";
import { Panel, Pending } from "../../ui/page";
import { useMessages } from "./data";

export const isWaiting = (message: ContestMessage) => message.kind === "question" && message.answer === undefined;

interface ListProps {
  messages: ContestMessage[];
  headingOf: (message: ContestMessage) => string;
  formOf?: (message: ContestMessage) => ComponentChildren;
}

export function MessageList({ messages, headingOf, formOf }: ListProps) {
  const items = messages.map((message) => (
    <li key={message.id} class="stack message">
      <p>
        <strong>{headingOf(message)}</strong> <small class="muted">{formatTime(message.created_at)}</small>
      </p>
      <p class="as-written">{message.text}</p>
      {message.answer !== undefined && (
        <div class="message-answer">
          <small class="muted">{message.public ? t("Answer, for everyone") : t("Private answer")}</small>
          <div class="as-written">{message.answer}</div>
        </div>
      )}
      {isWaiting(message) && (
        <p>
          <span class="badge partial">{t("Waiting for an answer")}</span>
        </p>
      )}
      {formOf?.(message)}
    </li>
  ));
  return items.length > 0 ? <ul class="plain-list">{items}</ul> : null;
}

export const changeTimeOf = (message: ContestMessage) => Date.parse(message.answered_at ?? message.created_at);

export function latestFirst(messages: ContestMessage[]): ContestMessage[] {
  return [...messages].reverse().sort((a, b) => changeTimeOf(b) - changeTimeOf(a));
}

function headingOf({ kind, user }: ContestMessage): string {
  if (kind === "announcement") return t("Announcement");
  return user ? t("Your question") : t("A contestant asked");
}

export function Messages({ contest }: { contest: Contest }) {
  // An organiser may be showing this page to the class, so it has no private questions for them.
  const { data, error, reload } = useMessages(contest.id, login.value?.user.organiser ? getAsGuest : get);
  const ask = async (text: FormText, form: HTMLFormElement) => {
    await post(api`contests/${contest.id}/messages`, { text: text("text") });
    form.reset();
    reload();
  };
  return (
    <Panel title={t("Messages")}>
      {contest.is_contestant && (
        <Form onSubmit={ask}>
          <TextArea
            label={t("Your question")}
            hint={t("If it is answered for everyone, your name is left out.")}
            name="text"
            rows={2}
            required
          />
          <button>{t("Ask the organisers")}</button>
        </Form>
      )}
      {data ? <MessageList messages={latestFirst(data.messages)} headingOf={headingOf} /> : <Pending error={error} />}
      {data?.messages.length === 0 && <p class="muted">{t("Announcements and answers will appear here.")}</p>}
    </Panel>
  );
}
