// The parts that pages are made of.
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";

import { asSentence } from "../core/format";
import type { Action, Resource } from "../core/resource";

interface PageProps {
  title: string;
  // Above the title: where this page belongs.
  context?: ComponentChildren;
  // Beside the title.
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Page({ title, context, actions, children }: PageProps) {
  useEffect(() => {
    document.title = `${title} · Parley`;
  }, [title]);
  return (
    <>
      <div class="page-head">
        <div>
          {context && <p class="context">{context}</p>}
          <h1>{title}</h1>
        </div>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </>
  );
}

export function Problem({ error }: { error?: Error }) {
  return error ? (
    <p class="notice bad" role="alert">
      {asSentence(error.message)}
    </p>
  ) : null;
}

export function Loaded<T>({ from, children }: { from: Resource<T>; children: (data: T) => JSX.Element }) {
  if (from.error) return <Problem error={from.error} />;
  return from.data === undefined ? <p class="muted">Loading…</p> : children(from.data);
}

export function Field({ label, hint, children }: { label: string; hint?: string; children: ComponentChildren }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
      {hint && <small class="muted">{hint}</small>}
    </label>
  );
}

interface FormProps {
  action: Action;
  // `text` gives the value of the input with that name.
  onSubmit: (text: (name: string) => string, form: HTMLFormElement) => Promise<unknown>;
  class?: string;
  children: ComponentChildren;
}

export function Form({ action, onSubmit, class: className = "stack", children }: FormProps) {
  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = event.currentTarget;
    const data = new FormData(form);
    action.run(() => onSubmit((name) => String(data.get(name) ?? ""), form));
  };
  return (
    <form class={className} onSubmit={submit} aria-busy={action.isBusy}>
      {children}
      <Problem error={action.error} />
    </form>
  );
}
