// A task's page, for practice or within a contest.
import { useEffect, useRef } from "preact/hooks";

import "./task/task.css";
import { api, ApiError, get } from "../core/api";
import { t } from "../core/i18n";
import { login } from "../core/identity";
import { useResource } from "../core/resource";
import { href } from "../core/router";
import { hasCalls, playsByHand } from "../core/tasks";
import type { ContestStatus, Starter, Task } from "../core/types";
import { TaskFigure } from "../tasks/views";
import { lazy } from "../ui/lazy";
import { Page, Pending } from "../ui/page";
import { ContestClock } from "./contest/clock";
import { useContestStatus } from "./contest/data";
import { CommandLine } from "./task/commands";
import { Facts } from "./task/facts";
import { PracticeUploads, RankedAttempts } from "./task/history";
import { allows } from "./task/languages";
import { ContestOptions, optionsIn } from "./task/options";
import { Starters } from "./task/starters";
import { Attachments, chosenStatement, TaskStatement } from "./task/statement";

const Upload = lazy(async () => (await import("./task/upload")).Upload);

const refreshMs = 5000;
// An open task changes only when it is replaced or closed.
const openRefreshMs = 15_000;

function ClosedStatement() {
  return (
    <section class="card">
      <h2>{t("The statement is closed")}</h2>
      <p>{t("It appears here by itself when its contest starts or you begin its homework, or when the task is published.")}</p>
    </section>
  );
}

interface OpenTaskProps {
  task: Task;
  title: string;
  contest?: ContestStatus;
  form: { current: HTMLElement | null };
}

function OpenTask({ task, title, contest, form }: OpenTaskProps) {
  // Without its version in the address, since the form must stay when the task is replaced.
  const { data, error, reload } = useResource<{ starters: Starter[] }>(api`tasks/${task.id}/starters`);
  const version = useRef(task.version);
  useEffect(() => {
    if (version.current !== task.version) reload();
    version.current = task.version;
  }, [task.version]);
  const allowed = data?.starters.filter(({ language }) => contest?.phase === "over" || allows(contest, language)) ?? [];
  const options = optionsIn(contest, task.id);
  return (
    <div class="desk">
      <section class="stack reading" tabIndex={0} aria-label={t("About the task")}>
        {options && <ContestOptions task={task} options={options} />}
        <article class="card statement" aria-label={t("Statement")}>
          <TaskStatement task={task} />
        </article>
        <div class="card task-figure hidden-if-empty">
          <TaskFigure task={task.id} />
        </div>
        <Facts task={task} contest={contest} />
        <Attachments task={task} />
        <Starters starters={allowed} />
        <CommandLine task={task} starter={allowed.find(({ language }) => language === "cpp") ?? allowed[0]} contest={contest} />
      </section>
      <div class="stack">
        <section class="card stack upload" ref={form} tabIndex={-1} aria-label={t("Submit a solution")}>
          <h2>{t("Submit a solution")}</h2>
          {data ? <Upload task={task} title={title} contest={contest} starters={data.starters} /> : <Pending error={error} />}
        </section>
        {contest?.is_contestant && <RankedAttempts task={task.id} contest={contest.id} />}
        <PracticeUploads task={task.id} />
      </div>
    </div>
  );
}

// The server refuses a closed package outright.
async function readTask(path: string): Promise<Task | null> {
  return get<Task>(path).catch((error) => {
    if (error instanceof ApiError && error.code === "forbidden") return null;
    throw error;
  });
}

export function TaskView({ task: id, contest }: { task: string; contest?: ContestStatus }) {
  const { data: task, error } = useResource(api`tasks/${id}`, (task) => (task?.statement_closed === false ? openRefreshMs : refreshMs), readTask);
  const form = useRef<HTMLElement>(null);
  if (task === undefined) return <Pending error={error} />;
  const title = (task && chosenStatement(task)?.title) ?? task?.title ?? id;
  const context = contest ? <a href={href("contests", contest.id)}>{contest.title}</a> : t("Practice");
  const actions = (
    <>
      {login.value?.user.organiser && task && !hasCalls(task) && (
        <a class="button" lang="en" href={href("library", id)}>
          In the library
        </a>
      )}
      {task?.statement_closed === false && (
        <>
          {playsByHand(task) && (
            <a class="button" href={contest ? href("contests", contest.id, "play", id) : href("play", id)}>
              {t("Play by hand")}
            </a>
          )}
          <button class="primary to-form" onClick={() => form.current?.focus()}>
            {t("Submit a solution")}
          </button>
        </>
      )}
      {contest && <ContestClock contest={contest} />}
    </>
  );
  return (
    <Page title={title} context={context} actions={actions}>
      {!task || task.statement_closed ? <ClosedStatement /> : <OpenTask task={task} title={title} contest={contest} form={form} />}
    </Page>
  );
}

export function ContestTaskPage({ contest, task }: { contest: string; task: string }) {
  const { data, error } = useContestStatus(contest, refreshMs);
  return data ? <TaskView task={task} contest={data} /> : <Pending error={error} />;
}
