// The machines that judge, with their load and the expected wait.
import { counted, formatNumber } from "../../core/format";
import { useResource } from "../../core/resource";
import type { Workers } from "../../core/types";
import { Panel, Pending } from "../../ui/page";
import { Table } from "../../ui/table";
import { pollMs } from "../contest/data";

type Worker = Workers["workers"][number];

const takings = { all: "All jobs", practice: "Only practice", nothing: "Nothing" };

function describeWait(seconds: number | null): string {
  if (seconds === null) return "unknown";
  if (seconds < 1) return "none";
  return seconds < 90 ? `about ${Math.round(seconds)} s` : `about ${Math.round(seconds / 60)} min`;
}

function Faults({ worker: { name, takes, reasons, languages } }: { worker: Worker }) {
  const faults = [
    ...(reasons.length > 0 ? [`${name} gets no ${takes === "nothing" ? "jobs" : "ranked jobs"}: ${reasons.join("; ")}.`] : []),
    ...languages.flatMap(({ problem }) => (problem ? [`${name}: ${problem}.`] : [])),
  ];
  return <>{faults.map((fault) => <p class="notice partial">{fault}</p>)}</>;
}

function Row({ worker, hasSpeed }: { worker: Worker; hasSpeed: boolean }) {
  const working = worker.languages.filter(({ problem }) => !problem);
  return (
    <tr>
      <td>
        {worker.name}
        <small class="block muted">{working.map(({ title, version }) => (version ? `${title} ${version}` : title)).join(", ")}</small>
      </td>
      <td>{takings[worker.takes]}</td>
      <td class="number">{`${worker.busy} of ${worker.judges}`}</td>
      <td class="number">{worker.finished}</td>
      {hasSpeed && <td class="number">{worker.speed === null ? "" : formatNumber(worker.speed, 2)}</td>}
    </tr>
  );
}

export function WorkersPanel() {
  const { data, error } = useResource<Workers>("workers", pollMs);
  if (!data) return <Pending error={error} />;
  const { workers, reference } = data;
  return (
    <Panel title="Workers">
      {data.problem && <p class="notice bad">Workers cannot be reached: {data.problem}</p>}
      {reference && !workers.some(({ takes }) => takes === "all") && <p class="notice bad">No worker takes ranked jobs, so uploads are kept and wait.</p>}
      {workers.map((worker) => <Faults key={worker.id} worker={worker} />)}
      <p class="muted">
        {counted(data.queued, "job is", "jobs are")} in the queue{data.hidden_queued > 0 && `, and ${data.hidden_queued} of hidden cases`}. Expected wait: {describeWait(data.wait_seconds)}.
        {reference && ` Speed is compared with ${reference}.`}
      </p>
      {workers.length > 0 && (
        <Table class="workers" texts={["Worker", "Takes"]} numbers={["Busy", "Finished", reference && "Speed"]}>
          {workers.map((worker) => <Row key={worker.id} worker={worker} hasSpeed={reference !== undefined} />)}
        </Table>
      )}
    </Panel>
  );
}
