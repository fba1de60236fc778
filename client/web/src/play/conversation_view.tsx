// Playing by hand a task that has no calls: the choice of a case, and then lines of text in turn.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { withLineEnd } from "../core/format";
import { t } from "../core/i18n";
import type { Task } from "../core/types";
import { Dialogue } from "../ui/dialogue";
import { onEnter, Select, TextArea, withFields } from "../ui/form";
import { GuestNameField } from "../ui/guest_name";
import { ErrorNotice } from "../ui/page";
import { Conversation, type ChosenCase } from "./conversation";
import { GameResult } from "./game_view";
import { OpenGame } from "./open_game";

const ownInput = "";

function CaseChoice({ task, last, error, onStart }: { task: Task; last?: ChosenCase; error?: Error; onStart: (chosen: ChosenCase) => void }) {
  const choices = (task.open_cases ?? []).map((name): [string, string] => [name, name]);
  if (!task.why_not?.own_input) choices.push([ownInput, t("An input of my own")]);
  const [name, setName] = useState(last ? ("name" in last ? last.name : ownInput) : choices[0]?.[0]);
  if (name === undefined) return <p class="notice">{t("None of this task's cases is open.")}</p>;
  const start = withFields((text) => onStart(name === ownInput ? { input: withLineEnd(text("input")) } : { name }));
  return (
    <form class="card stack" onSubmit={start}>
      <p>{t("Take your program's place: read what it would read, and type what it would write.")}</p>
      <div class="play-fields">
        <Select label={t("Case")} choices={choices} value={name} onChange={(event) => setName(event.currentTarget.value)} />
        <GuestNameField />
      </div>
      {name === ownInput && (
        <TextArea label={t("Your input")} hint={t("In the form of the task's inputs.")} name="input" class="commands" required rows={6} defaultValue={last && "input" in last ? last.input : ""} />
      )}
      <ErrorNotice error={error} />
      <button class="primary">{t("Start the game")}</button>
    </form>
  );
}

function Lines({ conversation }: { conversation: Conversation }) {
  const [text, setText] = useState("");
  const { isRunning, hasInputEnded } = conversation.state.value;
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector("textarea")?.focus(), []);
  const send = () => {
    if (!isRunning) return;
    conversation.write(text);
    setText("");
  };
  const end = () => {
    if (text !== "") send();
    conversation.endRun();
  };
  return (
    <form class="stack" ref={form} onSubmit={withFields(send)} aria-busy={!isRunning}>
      <p role="status" class="notice hidden-if-empty">
        {hasInputEnded && isRunning && t("The input has ended. Write what is left to write, then end the program.")}
      </p>
      <TextArea
        label={t("Your line")}
        hint={t("Enter sends it. Shift+Enter starts another line.")}
        class="commands"
        rows={2}
        value={text}
        spellcheck={false}
        autocapitalize="none"
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={onEnter(send)}
      />
      <div class="row">
        <button class="primary">{t("Send")}</button>
        <button type="button" onClick={end}>
          {t("End the program")}
        </button>
      </div>
      <OpenGame socket={conversation.socket} />
    </form>
  );
}

function Talk({ conversation }: { conversation: Conversation }) {
  const { turns, result, failure } = conversation.state.value;
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [turns]);
  return (
    <section class="card stack" aria-label={t("Conversation")}>
      <div class="conversation" role="log" aria-label={t("What was read and written")} tabIndex={0} ref={log}>
        <Dialogue turns={turns} />
      </div>
      {!result && !failure && <Lines conversation={conversation} />}
    </section>
  );
}

export function ConversationView({ task }: { task: Task }) {
  const [{ conversation, last }, setCurrent] = useState<{ conversation?: Conversation; last?: ChosenCase }>({});
  useEffect(() => () => conversation?.leave(), [conversation]);
  const open = (chosen?: ChosenCase) => setCurrent({ conversation: chosen && new Conversation(task.id, chosen), last: chosen ?? last });
  const state = conversation?.state.value;
  if (!conversation || !state || (state.failure && state.turns.length === 0)) {
    return <CaseChoice task={task} last={last} error={state?.failure} onStart={open} />;
  }
  return (
    <div class="stack">
      {(state.result || state.failure) && (
        <GameResult state={state}>
          <button class="primary" onClick={() => open(last)}>
            {t("Play again")}
          </button>
          <button onClick={() => open()}>{t("Change the case")}</button>
        </GameResult>
      )}
      <Talk conversation={conversation} />
    </div>
  );
}
