import { useEffect } from "preact/hooks";

import { api } from "../../core/api";
import { blobOf, saveFile } from "../../core/files";
import { formatBytes } from "../../core/format";
import { t } from "../../core/i18n";
import { useResource } from "../../core/resource";
import { hasCalls, outputNamesOf } from "../../core/tasks";
import type { Attempt, AttemptSource, Task } from "../../core/types";
import { problemsIn, type Complaint, type SourceText } from "../../editor/problems";
import { DownloadButton } from "../../ui/download_button";
import { Panel, Pending } from "../../ui/page";
import { handOver } from "../task/handover";
import { fitting, useInstalledLanguages } from "../task/languages";
import { Coverage } from "../task/outputs";
import { Comparison } from "./comparison";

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

function complaintOf({ verdict, message = "", compiler_output: output = "" }: Attempt): Complaint | undefined {
  return verdict === "compile_error" ? { message, output } : undefined;
}

interface SourceProps {
  attempt: Attempt;
  task?: Task;
  taskAddress: string;
}

function Files({ attempt, task, taskAddress, source: { files, stdio } }: SourceProps & { source: AttemptSource }) {
  const languages = useInstalledLanguages().filter(({ id }) => task?.languages?.includes(id) ?? true);
  const complaint = complaintOf(attempt);
  const hand = ({ name, text }: SourceText, isToOpen: boolean) => handOver({ task: attempt.task, name, text, hasOwnMain: stdio, complaint, isToOpen });
  // However she goes back to the editor, the errors are marked there.
  useEffect(() => files[0] && hand(files[0], false), [attempt.verdict]);
  return files.map((file) => {
    const { name, text, base64 } = file;
    const errors = complaint && problemsIn(file, complaint).filter(({ severity }) => severity === "error");
    return (
      <div>
        <div class="row listing-head">
          <code>{name}</code>
          {fitting(languages, [file]).length > 0 && (
            <a class="button" href={taskAddress} onClick={() => hand(file, true)}>
              {t("Open in the editor")}
            </a>
          )}
          <button aria-label={t("Download {name}", { name })} onClick={() => saveFile(name, base64 ? blobOf(base64) : text)}>
            {t("Download")}
          </button>
        </div>
        <Listing text={text} isMarked={errors && ((number) => errors.some(({ line }) => line === number))} />
      </div>
    );
  });
}

export function Source(props: SourceProps) {
  const { attempt, task } = props;
  const { data, error } = useResource<AttemptSource>(api`attempts/${attempt.id}/source`);
  const wanted = outputNamesOf(task);
  const outputs = data?.outputs ?? [];
  return (
    <>
      <Panel title={data?.files.length === 0 ? t("Outputs") : t("Source")}>
        {!data && <Pending error={error} />}
        {data?.stdio && task && hasCalls(task) && <p class="muted">{t("It was run with its own main.")}</p>}
        {wanted.length > 0 && data && <Coverage wanted={wanted} given={outputs.map(({ name }) => name)} />}
        {outputs.length > 0 && (
          <details>
            <summary>{t("Download the outputs")}</summary>
            <div class="row">
              {outputs.map(({ name, size_bytes: bytes }) => (
                <DownloadButton key={name} class="small" path={api`attempts/${attempt.id}/output?name=${name}`} name={name}>
                  {`${name} (${formatBytes(bytes)})`}
                </DownloadButton>
              ))}
            </div>
          </details>
        )}
        {data && <Files {...props} source={data} />}
      </Panel>
      {!!data?.files.length && <Comparison attempt={attempt} files={data.files} />}
    </>
  );
}
