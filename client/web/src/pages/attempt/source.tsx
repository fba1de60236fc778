import { api } from "../../core/api";
import { blobOf, saveFile } from "../../core/files";
import { formatBytes } from "../../core/format";
import { useResource } from "../../core/resource";
import { hasCalls, outputNamesOf } from "../../core/tasks";
import type { AttemptSource, Task } from "../../core/types";
import { DownloadButton } from "../../ui/download_button";
import { Panel, Pending } from "../../ui/page";
import { Coverage } from "../task/outputs";

// Numbered, since a compiler's messages name lines.
export function Listing({ text, isMarked }: { text: string; isMarked?: (line: number) => boolean }) {
  const lines = text.replace(/\r?\n$/, "").split(/\r\n?|\n/);
  return (
    <div class="listing" tabIndex={0}>
      <pre aria-hidden="true">{lines.map((_, i) => i + 1).join("\n")}</pre>
      <pre>{isMarked ? lines.map((line, i) => [isMarked(i + 1) ? <mark>{line}</mark> : line, "\n"]) : lines.join("\n")}</pre>
    </div>
  );
}

export function Source({ attempt, task }: { attempt: string; task?: Task }) {
  const { data, error } = useResource<AttemptSource>(api`attempts/${attempt}/source`);
  const wanted = outputNamesOf(task);
  const outputs = data?.outputs ?? [];
  return (
    <Panel title={data?.files.length === 0 ? "Outputs" : "Source"}>
      {!data && <Pending error={error} />}
      {data?.stdio && task && hasCalls(task) && <p class="muted">It was run with its own main.</p>}
      {wanted.length > 0 && data && <Coverage wanted={wanted} given={outputs.map(({ name }) => name)} />}
      {outputs.length > 0 && (
        <details>
          <summary>Download the outputs</summary>
          <div class="row">
            {outputs.map(({ name, size_bytes: bytes }) => (
              <DownloadButton key={name} class="small" path={api`attempts/${attempt}/output?name=${name}`} name={name}>
                {`${name} (${formatBytes(bytes)})`}
              </DownloadButton>
            ))}
          </div>
        </details>
      )}
      {data?.files.map(({ name, text, base64 }) => (
        <div>
          <div class="row listing-head">
            <code>{name}</code>
            <button aria-label={`Download ${name}`} onClick={() => saveFile(name, base64 ? blobOf(base64) : text)}>
              Download
            </button>
          </div>
          <Listing text={text} />
        </div>
      ))}
    </Panel>
  );
}
