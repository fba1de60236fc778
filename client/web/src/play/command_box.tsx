// Moves that are typed. It serves any task.
import { useState } from "preact/hooks";

import { fromServer, t } from "../core/i18n";
import { Input, onEnter, TextArea, withFields } from "../ui/form";
import { ErrorNotice } from "../ui/page";
import type { BoardProps } from "./board";
import { readCommands, usage } from "./commands";

export function CommandBox({ game, role, example, finish }: BoardProps & { example?: string; finish: string }) {
  const [text, setText] = useState("");
  const [error, setError] = useState<Error>();

  const run = (): boolean => {
    try {
      for (const { callee, args } of readCommands(text, role.calls)) game.call(callee, args);
    } catch (mistake) {
      setError(mistake as Error);
      return false;
    }
    setText("");
    setError(undefined);
    return true;
  };
  const finishTurn = withFields((field) => {
    if (run()) game.finishTurn(role.entry.returns_value ? Number(field("answer")) : undefined);
  });

  return (
    <form class="stack" onSubmit={finishTurn}>
      <TextArea
        label={t("Commands")}
        hint={t("Enter runs them. Shift+Enter starts another line.")}
        class="commands"
        rows={3}
        value={text}
        placeholder={example}
        spellcheck={false}
        autocapitalize="none"
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={onEnter(run)}
      />
      <ErrorNotice error={error} />
      <div class="row align-end play-controls">
        <button type="button" class="primary" onClick={run}>
          {t("Run")}
        </button>
        {role.entry.returns_value && <Input label={t("Your answer")} name="answer" type="number" required />}
        <button>{finish}</button>
      </div>
      <dl class="command-list">
        {role.calls.map((callee) => (
          <>
            <dt>
              <code>{usage(callee)}</code>
            </dt>
            <dd class="muted">{fromServer(callee.summary)}</dd>
          </>
        ))}
      </dl>
    </form>
  );
}

// The board of a task that has none of its own.
export function PlainBoard(props: BoardProps) {
  const { turn, role, isActive } = props;
  return (
    <>
      <p>
        <code>
          {turn.function}({turn.args.map((arg) => JSON.stringify(arg)).join(", ")})
        </code>{" "}
        {fromServer(role.entry.summary)}
      </p>
      {isActive && <CommandBox {...props} finish={t("Return")} />}
    </>
  );
}
