// The form that chooses a case, from the task's manifest.
import { fromServer, t } from "../core/i18n";
import type { Manifest, Options } from "../core/types";
import { viewOf } from "../tasks/views";
import { Input, withFields, type FormText } from "../ui/form";
import { GuestNameField } from "../ui/guest_name";
import { ErrorNotice } from "../ui/page";
import type { GameRequest } from "./game";

function Choice({ name, label, hint, isChosen }: { name: string; label: string; hint: string; isChosen: boolean }) {
  return (
    <label class="play-choice">
      <input type="checkbox" name={name} defaultChecked={isChosen} />
      <strong>{label}</strong>
      <small class="muted">{hint}</small>
    </label>
  );
}

function readRequest(task: Manifest, field: FormText): GameRequest {
  const numbers = (group: string, fields: { name: string }[]) =>
    fields.flatMap(({ name }) => {
      const text = field(`${group}.${name}`);
      return text ? [[name, text === "on" || Number(text)]] : [];
    });
  return {
    type: "start",
    task: task.id,
    params: Object.fromEntries(numbers("param", task.params)),
    options: Object.fromEntries(numbers("option", task.options)),
    hand_over: field("hand_over") ? task.roles[1]?.name : undefined,
  };
}

interface SetupProps {
  task: Manifest;
  // What the form begins with.
  options?: Options;
  // The choices of the last game.
  last?: GameRequest;
  error?: Error;
  onStart: (request: GameRequest) => void;
}

export function Setup({ task, options, last, error, onStart }: SetupProps) {
  const { introduction, params, optionLabels } = viewOf(task.id);
  const chosen = last?.type === "start" ? last : undefined;
  const valueOf = (name: string) => String((chosen ? chosen.params[name] : params[name]?.first) ?? "");
  const chosenOptions = chosen?.options ?? options ?? {};
  const numericOptions = task.options.filter((option) => !option.is_flag);
  return (
    <form class="card stack play-setup" onSubmit={withFields((text) => onStart(readRequest(task, text)))}>
      <p>{introduction}</p>
      <div class="play-fields">
        {task.params.map(({ name, min, max }) => (
          <Input
            label={params[name]?.label ?? name}
            hint={t("{min} to {max}, or empty for a surprise", { min, max })}
            name={`param.${name}`}
            type="number"
            min={min}
            max={max}
            defaultValue={valueOf(name)}
          />
        ))}
        <GuestNameField />
      </div>
      {task.options
        .filter((option) => option.is_flag)
        .map(({ name, summary }) => (
          <Choice name={`option.${name}`} label={optionLabels?.[name] ?? name} hint={fromServer(summary)} isChosen={Boolean(chosenOptions[name])} />
        ))}
      {task.roles.length > 1 && (
        <Choice
          name="hand_over"
          label={t("Play with a classmate")}
          hint={t("You get a code, with which they play the second role on their own device.")}
          isChosen={chosen?.hand_over !== undefined}
        />
      )}
      {numericOptions.length > 0 && (
        <details open={numericOptions.some(({ name }) => options && name in options)}>
          <summary class="muted">{t("More options")}</summary>
          {numericOptions.map(({ name, summary, otherwise }) => (
            <Input
              label={optionLabels?.[name] ?? name}
              hint={fromServer(summary)}
              name={`option.${name}`}
              type="number"
              defaultValue={String(chosenOptions[name] ?? otherwise)}
            />
          ))}
        </details>
      )}
      <ErrorNotice error={error} />
      <button class="primary">{t("Start the game")}</button>
    </form>
  );
}
