// A user's earlier attempts at a task. The server lists ranked ones, and the browser remembers practice.
import type { JSX } from "preact";

import { api } from "../../core/api";
import { formatScore, formatTime } from "../../core/format";
import { t } from "../../core/i18n";
import { login } from "../../core/identity";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import { storedSignal } from "../../core/stored";
import type { Attempt } from "../../core/types";
import { VerdictBadge } from "../../ui/verdict";
import { isUnderWay } from "../attempt/attempt";

const maxRemembered = 100;
const maxListed = 5;

const uploads = storedSignal<{ id: string; task: string; owner: string }[]>("uploads", []);

export const currentOwner = () => login.value?.user.username ?? "";

export function rememberUpload({ id, task }: Attempt, owner: string): void {
  uploads.value = [{ id, task, owner }, ...uploads.value].slice(0, maxRemembered);
}

// The ids of her practice uploads, newest first.
export function rememberedAt(task: string): string[] {
  return uploads.value.filter((upload) => upload.task === task && upload.owner === currentOwner()).map(({ id }) => id);
}

function stateOf({ state }: Attempt): string {
  if (state === "interrupted") return t("interrupted");
  if (state === "playing") return t("playing");
  return state === "queued" ? t("queued") : t("judging");
}

function AttemptRow({ attempt }: { attempt: Attempt }) {
  return (
    <li>
      <a href={href("attempts", attempt.id)}>{formatTime(attempt.created_at)}</a>
      {attempt.verdict ? <VerdictBadge verdict={attempt.verdict} /> : <span class="badge neutral">{stateOf(attempt)}</span>}
      <strong class="number">{attempt.samples_only ? t("samples") : attempt.score !== undefined && formatScore(attempt.score)}</strong>
    </li>
  );
}

// The server removes guests' oldest records, and those are left out.
function RememberedRow({ id }: { id: string }) {
  const { data } = useResource<Attempt>(api`attempts/${id}`, (attempt) => (isUnderWay(attempt) ? 3000 : 0));
  return data ? <AttemptRow attempt={data} /> : null;
}

function History({ title, rows }: { title: string; rows: JSX.Element[] }) {
  return rows.length === 0 ? null : (
    <section class="card history" aria-label={title}>
      <h2>{title}</h2>
      <ul class="plain-list entries">{rows.slice(0, maxListed)}</ul>
    </section>
  );
}

export function PracticeUploads({ task }: { task: string }) {
  return <History title={t("Your recent practice")} rows={rememberedAt(task).map((id) => <RememberedRow key={id} id={id} />)} />;
}

export function RankedAttempts({ task, contest }: { task: string; contest: string }) {
  const path = api`contests/${contest}/attempts?task=${task}&user=${currentOwner()}`;
  const attempts = useResource<{ attempts: Attempt[] }>(path, 5000).data?.attempts ?? [];
  return <History title={t("Your latest in the contest")} rows={attempts.map((attempt) => <AttemptRow key={attempt.id} attempt={attempt} />)} />;
}
