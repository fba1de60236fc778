import "./home.css";
import { counted } from "../core/format";
import { login } from "../core/identity";
import { useResource } from "../core/resource";
import { href } from "../core/router";
import { hasCalls } from "../core/tasks";
import type { Contest, Library, Manifest } from "../core/types";
import { TaskFigure } from "../tasks/views";
import { ErrorNotice, Page, Pending } from "../ui/page";
import { useTaskSearch } from "../ui/task_search";
import { ContestClock } from "./contest/clock";
import { useShortList } from "./contest/short_list";
import { SeasonLinks } from "./season/links";

const refreshMs = 10_000;

const phases = {
  running: { label: "Running", tone: "good" },
  upcoming: { label: "Upcoming", tone: "" },
  over: { label: "Over", tone: "neutral" },
};

function ContestRow({ contest }: { contest: Contest }) {
  const { label, tone } = contest.homework?.would_have_ms ? { label: "Homework to begin", tone: "good" } : phases[contest.phase];
  return (
    <li class="card spread home-contest">
      <div>
        <h3>
          <a href={href("contests", contest.id)}>{contest.title}</a>
        </h3>
        <div class="row">
          <span class={`badge ${tone}`}>{label}</span>
          {contest.virtual === "running" && <span class="badge neutral">Your virtual sitting</span>}
          {contest.groups && <span>{contest.groups.join(", ")}</span>}
          {contest.tasks.length > 0 && <span class="muted">{counted(contest.tasks.length, "task", "tasks")}</span>}
          {contest.is_contestant && <span class="muted">· You are a contestant</span>}
        </div>
      </div>
      <ContestClock contest={contest} />
    </li>
  );
}

function Contests() {
  const { data, error } = useResource<{ contests: Contest[] }>("contests", refreshMs);
  const { shown, button } = useShortList(data?.contests ?? []);
  if (!data?.contests.length) return <ErrorNotice error={error} />;
  return (
    <section class="home-section">
      <h2>Contests</h2>
      <ul class="plain-list stack">
        {shown.map((contest) => (
          <ContestRow key={contest.id} contest={contest} />
        ))}
      </ul>
      {button}
    </section>
  );
}

function TaskCard({ task, isClosed }: { task: Manifest; isClosed: boolean }) {
  const subtasks = task.groups.filter((group) => group.max_score > 0).length;
  return (
    <li class="card home-task">
      <TaskFigure task={task.id} compact />
      <h3>
        <a href={href("tasks", task.id)}>{task.title}</a>
      </h3>
      <p class="muted">
        {hasCalls(task) ? ["Write ", task.roles.map((role, i) => [i > 0 && " and ", <code>{role.entry.name}</code>])] : <code>{task.id}</code>}
        {subtasks > 1 && !hasCalls(task) && ` · ${subtasks} subtasks`} {isClosed && <span class="badge neutral">not published</span>}
      </p>
      <div class="row">
        <a class="button primary" href={href("tasks", task.id)} aria-label={`Solve ${task.title}`}>
          Solve
        </a>
        {hasCalls(task) && (
          <a class="button" href={href("play", task.id)} aria-label={`Play by hand: ${task.title}`}>
            Play by hand
          </a>
        )}
      </div>
    </li>
  );
}

export function HomePage() {
  const { data, error } = useResource<{ tasks: Manifest[] }>("tasks", refreshMs);
  const library = useResource<Library>(login.value?.user.organiser ? "library" : null, refreshMs).data;
  const isClosed = (id: string) => library?.tasks.some((task) => task.id === id && !task.published && !task.built_in) ?? false;
  const search = useTaskSearch(data?.tasks ?? []);
  return (
    <Page title="Interactive programming tasks">
      <p class="muted home-lead">The judge keeps a secret. Play against it by hand, then write a program that wins.</p>
      <Contests />
      <SeasonLinks />
      <section class="home-section">
        <h2>Practice</h2>
        {!data && <Pending error={error} />}
        {search.field}
        <ul class="plain-list home-tasks">
          {data?.tasks.filter(search.matches).map((task) => (
            <TaskCard key={task.id} task={task} isClosed={isClosed(task.id)} />
          ))}
        </ul>
      </section>
    </Page>
  );
}
