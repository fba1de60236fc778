// For the coach: who solved each task and subtask of a season, and where most are stuck.
import { useRef, useState } from "preact/hooks";

import { api, withQuery } from "../../core/api";
import { formatMaximum } from "../../core/format";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import type { SeasonTask, SeasonTasks } from "../../core/types";
import { Checkbox } from "../../ui/form";
import { ErrorNotice, Panel, Pending } from "../../ui/page";
import { Table } from "../../ui/table";
import { useTaskTitles } from "../contest/data";
import { formatDay, GroupChoice, SeasonFrame } from "./frame";

interface Place {
  season: string;
  group: string;
  titleOf: (task: string) => string;
}

function People({ people: { count, students }, season }: { people: SeasonTask["solved"]; season: string }) {
  return (
    <>
      <strong>{count}</strong>
      <small class="block">
        {students?.map(({ username, name, label }, i) => [
          i > 0 && ", ",
          <a href={href("seasons", season, "students", username, "full")}><bdi>{label ?? name}</bdi></a>,
        ])}
      </small>
    </>
  );
}

function TaskRows({ task, season, titleOf }: Place & { task: SeasonTask }) {
  return (
    <>
      <tr class="season-task">
        <th scope="row">{titleOf(task.id)}</th>
        {[task.solved, task.stuck, task.untried, task.upsolved].map((people) => <td><People people={people} season={season} /></td>)}
      </tr>
      {task.subtasks.length > 1 && task.subtasks.map(({ name, max_score, solved, stuck }) => (
        <tr key={name}>
          <td class="subtask">
            {/^\d+$/.test(name) ? `Subtask ${name}` : name} <small class="muted week">{formatMaximum(max_score)} points</small> {name === task.most_stuck && <span class="badge bad">most are stuck here</span>}
          </td>
          <td><People people={solved} season={season} /></td>
          <td colSpan={3}><People people={stuck} season={season} /></td>
        </tr>
      ))}
    </>
  );
}

function ContestTasks({ contest, ...place }: Place & { contest: SeasonTasks["contests"][number] }) {
  const [showsNames, setShowsNames] = useState(false);
  const named = useResource<SeasonTasks>(showsNames ? withQuery(api`seasons/${place.season}/tasks`, { group: place.group, contest: contest.id }) : null);
  return (
    <Panel title={`${formatDay(contest.week)}: ${contest.title}`} beside={<Checkbox label="Show names" checked={showsNames} onChange={() => setShowsNames(!showsNames)} />}>
      <ErrorNotice error={named.error} />
      <Table class="season-tasks" texts={["Task", "Solved", "Stuck", "Not tried", "Upsolved"]}>
        {(named.data?.contests[0] ?? contest).tasks.map((task) => <TaskRows key={task.id} task={task} {...place} />)}
      </Table>
    </Panel>
  );
}

export function SeasonTasksPage({ id }: { id: string }) {
  const [group, setGroup] = useState("");
  const { data, error } = useResource<SeasonTasks>(withQuery(api`seasons/${id}/tasks`, { group }));
  const latest = useRef(data);
  const season = (latest.current = data ?? latest.current);
  const titleOf = useTaskTitles();
  if (!season) return <Pending error={error} />;
  return (
    <SeasonFrame season={season} isFull>
      <div class="row align-end">
        <GroupChoice groups={season.groups} group={group} onChoice={setGroup} />
        <small class="muted">Who tried a task in its contest, and did not solve it, is stuck at their first subtask without full points.</small>
      </div>
      {!data && <Pending error={error} />}
      {data?.contests.length === 0 && <p class="notice">No contest of this season has begun.</p>}
      {data?.contests.map((contest) => <ContestTasks key={contest.id} contest={contest} season={id} group={group} titleOf={titleOf} />).reverse()}
    </SeasonFrame>
  );
}
