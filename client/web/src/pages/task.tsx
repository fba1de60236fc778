// A task's page, for practice or within a contest.
import { useRef } from "preact/hooks";

import "./task/task.css";
import { api, ApiError, get } from "../core/api";
import { login } from "../core/identity";
import { useResource } from "../core/resource";
import { href } from "../core/router";
import { playsByHand } from "../core/tasks";
import type { ContestStatus, Starter, Task } from "../core/types";
import { TaskFigure } from "../tasks/views";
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
import { Upload } from "./task/upload";

const refreshMs = 5000;
// An open task changes only when it is replaced or closed.
const openRefreshMs = 15_000;

function ClosedStatement() {
  return (
    <section class="card">
      <h2>The statement is closed</h2>
      <p>It appears here by itself when its contest starts or you begin its homework, or when the task is published.</p>
    </section>
  );
}

function OpenTask({ task, contest, form }: { task: Task; contest?: ContestStatus; form: { current: HTMLElement | null } }) {
  const starters = useResource<{ starters: Starter[] }>(api`tasks/${task.id}/starters?version=${task.version}`).data?.starters ?? [];
  const allowed = starters.filter(({ language }) => contest?.phase === "over" || allows(contest, language));
  const options = optionsIn(contest, task.id);
  return (
    <div class="columns">
      <div class="stack">
        {options && <ContestOptions task={task} options={options} />}
        <article class="card statement" aria-label="Statement">
          <TaskStatement task={task} />
        </article>
        <section class="card stack upload" ref={form} tabIndex={-1} aria-label="Submit a solution">
          <h2>Submit a solution</h2>
          <Upload task={task} contest={contest} starters={starters} />
        </section>
      </div>
      <aside class="stack">
        <div class="card hidden-if-empty">
          <TaskFigure task={task.id} />
        </div>
        {contest?.is_contestant && <RankedAttempts task={task.id} contest={contest.id} />}
        <PracticeUploads task={task.id} />
        <Facts task={task} contest={contest} />
        <Starters starters={allowed} />
        <Attachments task={task} />
        <CommandLine task={task} starter={allowed.find(({ language }) => language === "cpp") ?? allowed[0]} contest={contest} />
      </aside>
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
  const context = contest ? <a href={href("contests", contest.id)}>{contest.title}</a> : "Practice";
  const actions = (
    <>
      {login.value?.user.organiser && task?.statements && (
        <a class="button" href={href("library", id)}>
          In the library
        </a>
      )}
      {task?.statement_closed === false && (
        <>
          {playsByHand(task) && (
            <a class="button" href={contest ? href("contests", contest.id, "play", id) : href("play", id)}>
              Play by hand
            </a>
          )}
          <button class="primary" onClick={() => form.current?.focus()}>
            Submit a solution
          </button>
        </>
      )}
      {contest && <ContestClock contest={contest} />}
    </>
  );
  return (
    <Page title={(task && chosenStatement(task)?.title) ?? task?.title ?? id} context={context} actions={actions}>
      {!task || task.statement_closed ? <ClosedStatement /> : <OpenTask task={task} contest={contest} form={form} />}
    </Page>
  );
}

export function ContestTaskPage({ contest, task }: { contest: string; task: string }) {
  const { data, error } = useContestStatus(contest, refreshMs);
  return data ? <TaskView task={task} contest={data} /> : <Pending error={error} />;
}
