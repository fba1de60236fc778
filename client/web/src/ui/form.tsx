// Forms, and inputs with their labels.
import { createContext, type ComponentChildren, type JSX } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";

import { asSentence } from "../core/format";
import { useAction, type Action } from "../core/resource";
import { ErrorNotice } from "./page";

// The other props are those of the element.
type Labelled<Tag extends keyof JSX.IntrinsicElements> = { label: string; hint?: string } & JSX.IntrinsicElements[Tag];

// What is wrong with the form's field whose name is `key`.
export const FormProblem = createContext<{ key: string; message: string } | undefined>(undefined);

// Shows the problem with that key, and brings it into view. A field has one of its own.
export function ProblemSlot({ name, isInField }: { name: string; isInField?: boolean }) {
  const problem = useContext(FormProblem);
  const slot = useRef<HTMLOutputElement>(null);
  const own = problem?.key === name ? problem : undefined;
  useEffect(() => {
    if (!own) return;
    slot.current?.closest("label")?.control?.focus();
    slot.current?.scrollIntoView({ block: "center" });
  }, [own]);
  if (isInField && !own) return null;
  return (
    <output ref={slot} name={isInField ? undefined : name} class="notice bad" role="alert" hidden={!own}>
      {own && asSentence(own.message)}
    </output>
  );
}

export function Field({ label, hint, name, children }: { label: string; hint?: string; name?: unknown; children: ComponentChildren }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
      {typeof name === "string" && <ProblemSlot name={name} isInField />}
      {hint && <small class="muted">{hint}</small>}
    </label>
  );
}

export function Input({ label, hint, ...input }: Labelled<"input">) {
  return (
    <Field label={label} hint={hint} name={input.name}>
      <input {...input} />
    </Field>
  );
}

export function TextArea({ label, hint, ...textarea }: Labelled<"textarea">) {
  return (
    <Field label={label} hint={hint}>
      <textarea {...textarea} />
    </Field>
  );
}

export function Select({ label, choices, initial, ...select }: Labelled<"select"> & { choices: [value: string, text: string][]; initial?: string }) {
  return (
    <Field label={label} name={select.name}>
      <select {...select}>
        {choices.map(([value, text]) => (
          <option key={value} value={value} selected={value === initial || undefined}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Checkbox({ label, ...input }: Labelled<"input">) {
  return (
    <label class="checkbox">
      <input type="checkbox" {...input} /> <span>{label}</span>
    </label>
  );
}

// A text area's onKeyDown, which leaves Shift+Enter for a new line.
export function onEnter(handle: () => void) {
  return (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    handle();
  };
}

// Gives the value of the form's input with that name.
export type FormText = (name: string) => string;

// A form's onSubmit, which stays on the page.
export function withFields(handle: (text: FormText, form: HTMLFormElement) => void) {
  return (event: JSX.TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    handle((name) => String(data.get(name) ?? ""), event.currentTarget);
  };
}

interface FormProps {
  // Given by a caller that needs to know how the work goes.
  action?: Action;
  onSubmit: (text: FormText, form: HTMLFormElement) => Promise<unknown>;
  class?: string;
  children: ComponentChildren;
}

export function Form({ action, onSubmit, class: className = "stack", children }: FormProps) {
  const own = useAction();
  const { run, isBusy, error } = action ?? own;
  return (
    <form class={className} onSubmit={withFields((text, form) => run(() => onSubmit(text, form)))} aria-busy={isBusy}>
      {children}
      <ErrorNotice error={error} />
    </form>
  );
}
