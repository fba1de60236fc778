// The languages that a server judges, and what a contest says of them.
import { useResource } from "../../core/resource";
import type { Contest, JudgeStatus } from "../../core/types";

export type Language = JudgeStatus["languages"][number];

export const useInstalledLanguages = () => useResource<JudgeStatus>("judge").data?.languages ?? [];

export const allows = (contest: Contest | undefined, language: string) => contest?.languages?.includes(language) ?? true;

// Those that these files could be in: a .py is Python or PyPy.
export function fitting(languages: Language[], files: File[]): Language[] {
  return languages.filter(({ extensions }) => files.some(({ name }) => extensions.some((ending) => name.toLowerCase().endsWith(ending))));
}

// `limitMs` is the CPU time of the task that is shown, if one is.
export function LanguageRules({ contest: { languages, time_factors: factors = {} }, limitMs }: { contest: Contest; limitMs?: number }) {
  const installed = useInstalledLanguages();
  const titleOf = (id: string) => installed.find((one) => one.id === id)?.title ?? id;
  const amountOf = (factor: number) => (limitMs ? `${Math.round(limitMs * factor) / 1000} s` : `${factor} × the task's limit`);
  const times = Object.entries(factors).map(([id, factor]) => `${amountOf(factor)} in ${titleOf(id)}`);
  if (!languages && times.length === 0) return null;
  return (
    <p>
      {languages && `This contest takes ${languages.map(titleOf).join(", ")}. `}
      {times.length > 0 && `An upload that counts gets ${times.join(", ")}.`}
    </p>
  );
}
