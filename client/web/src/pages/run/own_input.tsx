// The fields for a case of her own: a package's input, or a built-in task's params or whole case.
import { asSentence } from "../../core/format";
import { fromServer, t } from "../../core/i18n";
import { hasCalls } from "../../core/tasks";
import type { Task } from "../../core/types";
import { viewOf } from "../../tasks/views";
import { Input, onEnter, TextArea } from "../../ui/form";
import type { RunCase, RunChoice } from "./run";

// `text` is an input, or a whole case as JSON.
export interface OwnCase {
  text: string;
  params: Record<string, string>;
}

// No form has this id, so the fields belong to none: Enter in them must not submit a solution.
const noForm = "no-form";

export function firstOwnCase({ id, params }: Task): OwnCase {
  return { text: "", params: Object.fromEntries(params.map(({ name }) => [name, String(viewOf(id).params[name]?.first ?? "")])) };
}

// Undefined for a sample, of which a record has only the name.
export function textOfCase(task: Task, record: RunCase): string | undefined {
  return hasCalls(task) ? JSON.stringify(record.case) : (record.case as { input?: string }).input;
}

export function choiceOf(task: Task, { text, params }: OwnCase): RunChoice {
  if (!hasCalls(task)) return { case: { input: text } };
  if (text.trim() === "") {
    const given = Object.entries(params).filter(([, value]) => value !== "");
    return { params: Object.fromEntries(given.map(([name, value]) => [name, Number(value)])) };
  }
  try {
    const wholeCase = JSON.parse(text);
    if (wholeCase?.constructor === Object) return { case: wholeCase };
  } catch {
    // The browser's own words would be of no help.
  }
  throw new Error(t("The whole case must be a JSON object. Run a sample, and use its case as a model."));
}

export const takesOwnCase = (task: Task) => !task.why_not?.own_input || task.runs_unjudged === true;

interface OwnInputProps {
  task: Task;
  own: OwnCase;
  edit: (own: OwnCase) => void;
  run: () => void;
}

export function OwnInput({ task, own, edit, run }: OwnInputProps) {
  const whyUnjudged = task.why_not?.own_input;
  const reason = whyUnjudged && asSentence(fromServer(whyUnjudged));
  if (!takesOwnCase(task)) return <p class="muted">{reason}</p>;
  const isBuiltIn = hasCalls(task);
  return (
    <div class="stack">
      {reason && (
        <p class="muted">
          {reason} {t("You can still see what your program prints.")}
        </p>
      )}
      <div class="run-params hidden-if-empty">
        {task.params.map(({ name, min, max }) => (
          <Input
            label={viewOf(task.id).params[name]?.label ?? name}
            hint={t("From {min} to {max}", { min, max })}
            type="number"
            form={noForm}
            min={min}
            max={max}
            disabled={own.text.trim() !== ""}
            value={own.params[name]}
            onInput={(event) => edit({ ...own, params: { ...own.params, [name]: event.currentTarget.value } })}
            onKeyDown={onEnter(run)}
          />
        ))}
      </div>
      <TextArea
        label={isBuiltIn ? t("Or a whole case") : t("Your input")}
        hint={isBuiltIn ? t("As JSON. Leave it empty to use the numbers above.") : t("In the form of the task's inputs.")}
        form={noForm}
        rows={isBuiltIn ? 2 : 4}
        wrap={isBuiltIn ? "soft" : "off"}
        spellcheck={false}
        autocapitalize="none"
        value={own.text}
        onInput={(event) => edit({ ...own, text: event.currentTarget.value })}
      />
      <button type="button" onClick={run}>
        {t("Run on your input")}
      </button>
    </div>
  );
}
