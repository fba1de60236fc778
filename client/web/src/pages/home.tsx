import "./home.css";
import { locale, rich, t } from "../core/i18n";
import { login } from "../core/identity";
import { useResource } from "../core/resource";
import { href } from "../core/router";
import { taskTitle } from "../core/server_messages";
import { hasCalls } from "../core/tasks";
import type { Contest, Library, Manifest } from "../core/types";
import { TaskFigure } from "../tasks/views";
import { ErrorNotice, Page, Pending } from "../ui/page";
import { useTaskSearch } from "../ui/task_search";
import { ContestClock } from "./contest/clock";
import { useShortList } from "./contest/short_list";
import { SeasonLinks } from "./season/links";

const refreshMs = 10_000;

function stateOf({ phase, homework }: Contest) {
  if (homework?.would_have_ms) return { label: t("Homework to begin"), tone: "good" };
  if (phase === "running") return { label: t("Running"), tone: "good" };
  return phase === "upcoming" ? { label: t("Upcoming"), tone: "" } : { label: t("Over"), tone: "neutral" };
}

function ContestRow({ contest }: { contest: Contest }) {
  const { label, tone } = stateOf(contest);
  return (
    <li class="card spread home-contest">
      <div>
        <h3>
          <a href={href("contests", contest.id)}>{contest.title}</a>
        </h3>
        <div class="row">
          <span class={`badge ${tone}`}>{label}</span>
          {contest.virtual === "running" && <span class="badge neutral">{t("Your virtual sitting")}</span>}
          {contest.groups && <span>{contest.groups.join(", ")}</span>}
          {contest.tasks.length > 0 && <span class="muted">{t("{count, plural, one {# task} other {# tasks}}", { count: contest.tasks.length })}</span>}
          {contest.is_contestant && <span class="muted">· {t("You are a contestant")}</span>}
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
      <h2>{t("Contests")}</h2>
      <ul class="plain-list stack">
        {shown.map((contest) => (
          <ContestRow key={contest.id} contest={contest} />
        ))}
      </ul>
      {button}
    </section>
  );
}

function Entries({ task }: { task: Manifest }) {
  const parts = new Intl.ListFormat(locale()).formatToParts(task.roles.map((role) => role.entry.name));
  return <>{parts.map(({ type, value }) => (type === "element" ? <code>{value}</code> : value))}</>;
}

function TaskCard({ task, isClosed }: { task: Manifest; isClosed: boolean }) {
  const subtasks = task.groups.filter((group) => group.max_score > 0).length;
  return (
    <li class="card home-task">
      <TaskFigure task={task.id} compact />
      <h3>
        <a href={href("tasks", task.id)}>{taskTitle(task)}</a>
      </h3>
      <p class="muted">
        {hasCalls(task) ? rich("Write {functions}", { functions: <Entries task={task} /> }) : <code>{task.id}</code>}
        {subtasks > 1 && !hasCalls(task) && ` · ${t("{subtasks, plural, one {# subtask} other {# subtasks}}", { subtasks })}`} {isClosed && <span class="badge neutral">{t("not published")}</span>}
      </p>
      <div class="row">
        <a class="button primary" href={href("tasks", task.id)} aria-label={t("Solve {task}", { task: taskTitle(task) })}>
          {t("Solve")}
        </a>
        {hasCalls(task) && (
          <a class="button" href={href("play", task.id)} aria-label={t("Play by hand: {task}", { task: taskTitle(task) })}>
            {t("Play by hand")}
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
    <Page title={t("Interactive programming tasks")}>
      <p class="muted home-lead">{t("The judge keeps a secret. Play against it by hand, then write a program that wins.")}</p>
      <Contests />
      <SeasonLinks />
      <section class="home-section">
        <h2>{t("Practice")}</h2>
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
