// The languages that a server judges, and what a contest says of them.
import { formatList, formatNumber } from "../../core/format";
import { t } from "../../core/i18n";
import { useResource } from "../../core/resource";
import type { Contest, JudgeStatus, Task } from "../../core/types";

export type Language = JudgeStatus["languages"][number];

export const useInstalledLanguages = () => useResource<JudgeStatus>("judge").data?.languages ?? [];

export const allows = (contest: Contest | undefined, language: string) => contest?.languages?.includes(language) ?? true;

// Python and PyPy share their drafts and their highlighting.
export const familyOf = ({ id, like }: Language) => like || id;

// Those that these files could be in: a .py is Python or PyPy.
export function fitting(languages: Language[], files: { name: string }[]): Language[] {
  return languages.filter(({ extensions }) => files.some(({ name }) => extensions.some((ending) => name.toLowerCase().endsWith(ending))));
}

// On a task's page, it names only the languages that the task takes too.
export function LanguageRules({ contest, task }: { contest: Contest; task?: Task }) {
  const installed = useInstalledLanguages();
  const titleOf = (id: string) => installed.find((one) => one.id === id)?.title ?? id;
  const isTaken = (id: string) => allows(contest, id) && (task?.languages?.includes(id) ?? true);
  const timeOf = ([id, factor]: [string, number]) =>
    task
      ? t("{seconds} s in {language}", { seconds: formatNumber((task.limits.cpu_time_ms * factor) / 1000, 3, 0), language: titleOf(id) })
      : t("{factor} × the task's limit in {language}", { factor: formatNumber(factor, 3, 0), language: titleOf(id) });
  const times = Object.entries(contest.time_factors ?? {}).filter(([id]) => isTaken(id)).map(timeOf);
  const languages = formatList(contest.languages?.filter(isTaken).map(titleOf) ?? []);
  if (!languages && times.length === 0) return null;
  return (
    <p>
      {languages && (task ? t("In this contest, the task takes {languages}.", { languages }) : t("This contest takes {languages}.", { languages }))}{" "}
      {times.length > 0 && t("An upload that counts gets {times}.", { times: formatList(times) })}
    </p>
  );
}
