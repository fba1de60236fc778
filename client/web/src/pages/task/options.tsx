// The options of a task that a contest has changed.
import { asSentence } from "../../core/format";
import { fromServer, t } from "../../core/i18n";
import type { Contest, Manifest, Options } from "../../core/types";

// Undefined if it changes none.
export function optionsIn(contest: Contest | undefined, task: string): Options | undefined {
  const options = contest?.tasks.find(({ id }) => id === task)?.options ?? {};
  return Object.keys(options).length > 0 ? options : undefined;
}

export function describeOptions(options: Options): string {
  return Object.entries(options)
    .map(([name, value]) => `${name} = ${value}`)
    .join(", ");
}

export function ContestOptions({ task, options }: { task: Manifest; options: Options }) {
  return (
    <section class="card stack" aria-label={t("This contest's options")}>
      <h2>{t("This contest changes the rules")}</h2>
      {task.options
        .filter(({ name }) => name in options)
        .map(({ name, summary }) => (
          <p>
            <code>{describeOptions({ [name]: options[name] ?? 0 })}</code> {asSentence(fromServer(summary))}
          </p>
        ))}
      <p class="muted">{t("Practice from this page uses the same options.")}</p>
    </section>
  );
}
