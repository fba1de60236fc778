// The solution that the task's page holds: a draft in the chosen language, or files in its place.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { formatList } from "../../core/format";
import { t } from "../../core/i18n";
import { hasCalls } from "../../core/tasks";
import type { Starter, Submission, Task } from "../../core/types";
import { problemsIn, type Complaint, type SourceText } from "../../editor/problems";
import { useChoice, useDrafts } from "./draft";
import type { DraftStore } from "./draft_store";
import { readChosen } from "./file_chooser";
import { takeHandover } from "./handover";
import { familyOf, fitting, type Language } from "./languages";

interface Settings {
  task: Task;
  store: DraftStore;
  starters: Starter[];
  // Those that the task takes, and those of them that this upload may be in.
  languages: Language[];
  allowed: Language[];
  // Called to make an upload in any of `languages` possible.
  allowAll: () => void;
}

const sameText = (a: string, b: string) => a.replace(/\r\n?/g, "\n") === b.replace(/\r\n?/g, "\n");

function pick(offered: Language[], wanted?: Language): Language | undefined {
  const kin = offered.filter((one) => wanted && familyOf(one) === familyOf(wanted));
  return kin.find((one) => one === wanted) ?? kin[0] ?? offered.find(({ works }) => works) ?? offered[0];
}

export function useSolution({ task, store, starters, languages, allowed, allowAll }: Settings) {
  const [files, setFiles] = useState<File[]>([]);
  const [wanted, setWanted] = useChoice(store, `language:${task.id}`, "language");
  const [style, setStyle] = useChoice(store, `style:${task.id}`);
  const [trouble, setTrouble] = useState<{ source?: SourceText; family?: string; complaint: Complaint }>();
  const tried = useRef<{ source?: SourceText; family?: string }>({});
  const drafts = useDrafts(store, task.id);

  const textIn = (language: Language) => {
    const starter = starters.find((one) => one.language === language.id);
    const draft = drafts(familyOf(language));
    const text = draft.text.value ?? starter?.text ?? "";
    const isWritten = text.trim() !== "" && !sameText(text, starter?.text ?? "");
    // The task's next page must open in this language too, whatever is chosen elsewhere.
    const write = (next: string) => {
      if (draft.text.value === undefined) setWanted(language.id);
      draft.write(next);
    };
    return { language, draft, starter, text, isWritten, write, name: starter?.name ?? `solution${language.extensions[0]}` };
  };

  const offered = files.length > 0 ? fitting(allowed, files) : allowed;
  const language = pick(offered, languages.find(({ id }) => id === wanted));
  const typed = language && files.length === 0 ? textIn(language) : undefined;
  const hasOwnMain = style === "stdio";
  const setOwnMain = (has: boolean) => setStyle(has ? "stdio" : "functions");

  useEffect(() => {
    const handed = takeHandover(task.id);
    const its = handed && pick(fitting(languages, [handed]), language);
    if (!handed || !its) return;
    const { text, isWritten, write } = textIn(its);
    if (!sameText(text, handed.text)) {
      if (!handed.isToOpen) return;
      if (isWritten && !confirm(t("Replace your {language} draft with this attempt?", { language: its.title }))) return;
      write(handed.text);
    }
    if (handed.isToOpen) {
      if (!allowed.some((one) => familyOf(one) === familyOf(its))) allowAll();
      setWanted(its.id);
      setOwnMain(handed.hasOwnMain);
    }
    setTrouble(handed.complaint && { source: handed, family: familyOf(its), complaint: handed.complaint });
  }, []);

  const family = typed && familyOf(typed.language);
  const marks = useMemo(
    () => trouble?.source && { text: trouble.source.text, problems: problemsIn(trouble.source, trouble.complaint) },
    [trouble],
  );
  const isCurrent = trouble?.family === family;

  // Its part of a submission.
  const read = async (): Promise<Pick<Submission, "files" | "language" | "stdio">> => {
    if (offered.length === 0 && fitting(languages, files).length > 0) {
      throw new Error(t("An upload that counts must be in {languages}.", { languages: formatList(allowed.map(({ title }) => title), "disjunction") }));
    }
    if (files.length === 0 && !typed?.text.trim()) throw new Error(t("There is nothing to send: write your program, or choose its files."));
    const sources = typed ? [{ name: typed.name, text: typed.text }] : await readChosen(files);
    return { files: sources as Submission["files"], language: language?.like ? language.id : undefined, stdio: !hasCalls(task) || hasOwnMain };
  };

  return {
    files,
    setFiles,
    offered,
    language,
    chooseLanguage: setWanted,
    typed,
    textIn,
    hasOwnMain,
    setOwnMain,
    complaint: isCurrent ? trouble?.complaint : undefined,
    marks: isCurrent ? marks : undefined,
    read,
    // As `read`, for a run. `complain` is then of the source that was read, whatever is typed meanwhile.
    tryOut: () => {
      tried.current = { source: typed, family };
      return read();
    },
    complain: (complaint?: Complaint) => setTrouble(complaint && { ...tried.current, complaint }),
  };
}

export type Solution = ReturnType<typeof useSolution>;
export type Typed = NonNullable<Solution["typed"]>;
