// The parts that pages are made of.
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";

import { ApiError, unreachable } from "../core/api";
import { isHttpLost } from "../core/connection";
import { asSentence } from "../core/format";
import { fromServer, t } from "../core/i18n";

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
      <div class="spread align-end page-head">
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

// A card with a heading, and `beside` at the other end of its line.
export function Panel({ title, beside, children }: { title: string; beside?: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class="card stack" aria-label={title}>
      <div class="spread">
        <h2>{title}</h2>
        {beside}
      </div>
      {children}
    </section>
  );
}

export function ErrorNotice({ error }: { error?: Error }) {
  if (error instanceof ApiError && error.code === unreachable && !isHttpLost.value) {
    return (
      <p class="notice neutral" role="status">
        {t("The server is back. If this did not go through, try again.")}
      </p>
    );
  }
  return error ? (
    <p class="notice bad" role="alert">
      {asSentence(fromServer(error.message))}
    </p>
  ) : null;
}

// Stands in for a resource that has no data.
export function Pending({ error }: { error?: Error }) {
  return error ? <ErrorNotice error={error} /> : <p class="muted">{t("Loading…")}</p>;
}
