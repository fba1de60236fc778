// What a solver can do with a case that is open: have its files, and play it again.
import { api } from "../../core/api";
import { t } from "../../core/i18n";
import { login } from "../../core/identity";
import { useResource } from "../../core/resource";
import { parleyCommand } from "../../core/shell";
import type { AttemptSource, SessionRecord } from "../../core/types";
import { DownloadButton } from "../../ui/download_button";

const endings = { input: "in", answer: "ans" };

// A record in text may tell of its case without having one: its input was refused, or a stress test found none.
export const textCaseKeys = ["name", "input", "refused", "tried"];

export function isOpenCase(record: SessionRecord): boolean {
  return Object.keys(record.case ?? {}).some((key) => key !== "refused" && key !== "tried");
}

// The words that name the solution. The server has the names of an upload's files alone.
function useSolutionWords({ attempt, trust, sample }: SessionRecord): string[] | undefined {
  const path = attempt && trust === "isolated" ? api`attempts/${attempt}/source` : null;
  const { data, error } = useResource<AttemptSource>(path);
  if (!path || error) return ["YOUR_FILE"];
  if (!data?.files.length) return undefined;
  const isBuiltIn = sample === undefined;
  return [...data.files.map(({ name }) => name.replace(/^-/, "./-")), ...(data.stdio && isBuiltIn ? ["--stdio"] : [])];
}

export function OpenCase({ record }: { record: SessionRecord }) {
  const { id, task, downloads = [] } = record;
  const solution = useSolutionWords(record);
  const username = login.value?.user.username;
  const stem = `${task}-case${record.index === undefined ? "" : `-${record.index + 1}`}`;
  return (
    <>
      <div class="row hidden-if-empty">
        {downloads.map((kind) => (
          <DownloadButton key={kind} path={api`sessions/${id}/${kind}`} name={`${stem}.${endings[kind]}`}>
            {kind === "input" ? t("Download the input") : t("Download the answer")}
          </DownloadButton>
        ))}
      </div>
      {solution && (
        <section class="commands-card" aria-label={t("To repeat this case")}>
          <h3>{t("To repeat this case")}</h3>
          <pre tabIndex={0}>{parleyCommand(["play", task, ...solution, "--case-of", id])}</pre>
          {username && (
            <>
              <p class="muted">{t("If you are not logged in there yet, first:")}</p>
              <pre tabIndex={0}>{parleyCommand(["login", username])}</pre>
            </>
          )}
        </section>
      )}
    </>
  );
}
