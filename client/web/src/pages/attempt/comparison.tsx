// What changed between an attempt and another of its author's at the same task.
import { useState } from "preact/hooks";

import { api, get } from "../../core/api";
import { formatScore } from "../../core/format";
import { locale, t } from "../../core/i18n";
import { login } from "../../core/identity";
import { useResource } from "../../core/resource";
import type { Attempt, AttemptSource, History } from "../../core/types";
import { Difference } from "../../editor/lazy";
import { Select } from "../../ui/form";
import { Pending } from "../../ui/page";
import { verdictLabel } from "../../ui/verdict";
import { rememberedAt } from "../task/history";
import { familyOf, fitting, useInstalledLanguages } from "../task/languages";

type Files = AttemptSource["files"];
type Listed = Pick<Attempt, "id" | "created_at" | "verdict" | "score">;

const maxOfGuest = 10;

// The server lists an account's uploads, and the browser remembers a guest's.
async function readUploads(path: string, task: string): Promise<Listed[]> {
  if (login.value) return (await get<History>(path)).entries.filter(({ kind }) => kind === "upload");
  const found = await Promise.allSettled(rememberedAt(task).slice(0, maxOfGuest).map((id) => get<Attempt>(api`attempts/${id}`)));
  return found.flatMap((one) => (one.status === "fulfilled" ? [one.value] : []));
}

// With its seconds, since attempts come minutes apart or less.
function nameOf({ created_at: made, verdict, score }: Listed): string {
  const time = new Date(made).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "medium" });
  return [time, verdict && verdictLabel(verdict), score !== undefined && formatScore(score)].filter(Boolean).join(" · ");
}

// Files pair by name, but two lone files pair whatever their names.
function pairsOf(earlier: Files, later: Files) {
  const isLone = earlier.length === 1 && later.length === 1;
  const textOf = (files: Files, name: string) => files.find((file) => isLone || file.name === name)?.text.replace(/\r\n?/g, "\n") ?? "";
  const names = new Set([...later, ...(isLone ? [] : earlier)].map(({ name }) => name));
  return [...names].map((name) => ({ name, earlier: textOf(earlier, name), text: textOf(later, name) })).filter((pair) => pair.earlier !== pair.text);
}

function Changes({ files, other, isOtherEarlier }: { files: Files; other: string; isOtherEarlier: boolean }) {
  const { data, error } = useResource<AttemptSource>(api`attempts/${other}/source`);
  const languages = useInstalledLanguages();
  if (!data || languages.length === 0) return <Pending error={error} />;
  const pairs = isOtherEarlier ? pairsOf(data.files, files) : pairsOf(files, data.files);
  if (pairs.length === 0) return <p role="status">{t("The two attempts have the same source.")}</p>;
  return (
    <>
      <p class="muted">{t("Lines marked − are only in the earlier attempt, and lines marked + only in the later one.")}</p>
      {pairs.map(({ name, earlier, text }) => (
        <div key={`${other} ${name}`}>
          <div class="listing-head">
            <code>{name}</code>
          </div>
          <Difference earlier={earlier} text={text} language={fitting(languages, [{ name }]).map(familyOf)[0] ?? ""} label={t("Changes in {name}", { name })} />
        </div>
      ))}
    </>
  );
}

export function Comparison({ attempt, files }: { attempt: Attempt; files: Files }) {
  const viewer = login.value?.user;
  const mayList = viewer ? viewer.organiser || viewer.username === attempt.user : rememberedAt(attempt.task).includes(attempt.id);
  const path = api`history?task=${attempt.task}` + (viewer?.organiser ? api`&user=${attempt.user}` : "");
  const [read] = useState(() => (path: string) => readUploads(path, attempt.task));
  const others = useResource(mayList ? path : null, 0, read).data?.filter(({ id }) => id !== attempt.id) ?? [];
  const [chosen, choose] = useState("");
  const other = others.find(({ id }) => id === chosen);
  return others.length === 0 ? null : (
    <section class="card stack" aria-label={t("Comparison")}>
      <Select
        label={t("Compare with another attempt")}
        choices={[["", t("Choose an attempt")], ...others.map((one): [string, string] => [one.id, nameOf(one)])]}
        value={chosen}
        onChange={(event) => choose(event.currentTarget.value)}
      />
      {other && <Changes files={files} other={other.id} isOtherEarlier={other.created_at <= attempt.created_at} />}
    </section>
  );
}
