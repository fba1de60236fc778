// Announcing, and answering questions. Those that wait come first, the oldest on top.
import { Field } from "../../ui/page";
import type { Message } from "../contest/data";
import { latestFirst, MessageItem } from "../contest/messages";
import { ActForm, type Room } from "./acts";
import { Panel } from "./controls";
import { Tick } from "./inputs";

const announcement = (text: (name: string) => string) => ({
  body: { action: "announce", text: text("text") },
  question: "Announce this to everyone? It cannot be taken back.",
});

const isWaiting = (message: Message) => message.kind === "question" && message.answer === undefined;

function AnswerForm({ room, question }: { room: Room; question: Message }) {
  const answer = (text: (name: string) => string) => ({
    body: { action: "answer", question: question.id, text: text("text"), public: text("public") !== "" },
    question: text("public") && "Show the question and your answer to everyone?",
  });
  return (
    <ActForm room={room} actOf={answer} isQuiet>
      <Field label="Your answer">
        <textarea name="text" rows={2} required />
      </Field>
      <div class="row">
        <button class="primary">Answer</button>
        <Tick label="Show it to everyone, without the name" name="public" defaultChecked={question.public} />
      </div>
    </ActForm>
  );
}

export function Questions({ room, messages }: { room: Room; messages: Message[] }) {
  const waiting = messages.filter(isWaiting);
  const earlier = latestFirst(messages.filter((message) => !isWaiting(message)));
  const headingOf = ({ user }: Message) => (user ? room.nameOf(user) : "Announcement");
  return (
    <Panel title="Questions and announcements">
      {waiting.length === 0 && <p class="muted">No question is waiting.</p>}
      {waiting.length > 0 && (
        <ul class="messages">
          {waiting.map((message) => (
            <MessageItem key={message.id} message={message} heading={headingOf(message)}>
              <AnswerForm room={room} question={message} />
            </MessageItem>
          ))}
        </ul>
      )}
      <ActForm room={room} actOf={announcement}>
        <Field label="Tell everyone">
          <textarea name="text" rows={2} required />
        </Field>
        <div>
          <button>Announce</button>
        </div>
      </ActForm>
      {earlier.length > 0 && (
        <details>
          <summary>Answered and announced ({earlier.length})</summary>
          <ul class="messages">
            {earlier.map((message) => (
              <MessageItem key={message.id} message={message} heading={headingOf(message)}>
                {message.kind === "question" && (
                  <details>
                    <summary>Change the answer</summary>
                    <AnswerForm room={room} question={message} />
                  </details>
                )}
              </MessageItem>
            ))}
          </ul>
        </details>
      )}
    </Panel>
  );
}
