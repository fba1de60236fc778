// The editor with what stands around it: the language, the starter, and the compiler's complaints.
import { useRef, useState } from "preact/hooks";

import { saveFile } from "../../core/files";
import { asSentence } from "../../core/format";
import { fromServer, t } from "../../core/i18n";
import { login } from "../../core/identity";
import type { EditorHandle } from "../../editor/editor";
import { Difference, Editor } from "../../editor/lazy";
import type { Complaint, Problem } from "../../editor/problems";
import { Select } from "../../ui/form";
import { FileChooser } from "./file_chooser";
import { familyOf, type Language } from "./languages";
import type { Solution, Typed } from "./solution";

function OtherVersion({ typed: { draft, text, language }, other }: { typed: Typed; other: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <div class="notice partial stack other-version" role="status">
      <p>{t("This draft has another version, from another tab or from before you logged in. Both are kept until you choose.")}</p>
      <div class="row">
        <button type="button" class="small" onClick={() => draft.write(other)}>
          {t("Take the other version")}
        </button>
        <button type="button" class="small" onClick={() => draft.write(text, other)}>
          {t("Keep this version")}
        </button>
      </div>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{t("What the other version changes")}</summary>
        {isOpen && <Difference key={`${text}\0${other}`} earlier={text} text={other} language={familyOf(language)} label={t("What the other version changes")} />}
      </details>
    </div>
  );
}

// She may have pasted her program first, and picked its language second.
function LeftDraft({ left, typed }: { left: Typed; typed: Typed }) {
  if (typed.isWritten || !left.isWritten) return null;
  return (
    <p class="notice spread" role="status">
      {t("Each language has its own draft. Your {language} draft is kept.", { language: left.language.title })}
      <button type="button" class="small" onClick={() => typed.write(left.text)}>
        {t("Copy it here")}
      </button>
    </p>
  );
}

function Saving({ isStored }: { isStored: boolean }) {
  if (!isStored) {
    return (
      <p class="notice bad" role="alert">
        {t("This browser has no room for your draft, so it is not saved. Download it before you leave this page.")}
      </p>
    );
  }
  return (
    <small class="muted">
      {login.value ? t("Saved in this browser, for you alone.") : t("Saved until you close this tab.")}{" "}
      {t("Tab indents. To leave the editor, press Esc and then Tab.")}
    </small>
  );
}

function Complaints({ complaint, problems, show }: { complaint: Complaint; problems: Problem[]; show: (problem: Problem) => void }) {
  const isExplained = problems.some(({ severity }) => severity === "error");
  return (
    <section class="stack complaints hidden-if-empty" aria-label={t("Errors in your program")}>
      {!complaint.isCrash && !isExplained && <p class="notice bad as-written">{asSentence(fromServer(complaint.message))}</p>}
      {problems.length > 0 && (
        <ul class="plain-list">
          {problems.map((problem) => (
            <li>
              <button type="button" class={problem.severity === "error" ? "bad" : "partial"} onClick={() => show(problem)}>
                <strong>{t("Line {line}", { line: String(problem.line) })}</strong> <code>{problem.message}</code>
              </button>
            </li>
          ))}
        </ul>
      )}
      {!complaint.isCrash && complaint.output && (
        <details open={!isExplained}>
          <summary>{t("The compiler's output")}</summary>
          <pre class="output" tabIndex={0}>
            {complaint.output}
          </pre>
        </details>
      )}
    </section>
  );
}

function DraftButtons({ typed: { starter, name, text, isWritten, write } }: { typed: Typed }) {
  const restart = (fresh: string) => (!isWritten || confirm(t("Replace your draft with the starter?"))) && write(fresh);
  return (
    <>
      {starter && (
        <button type="button" onClick={() => restart(starter.text)}>
          {t("Start again")}
        </button>
      )}
      <button type="button" onClick={() => saveFile(name, text)}>
        {t("Save as a file")}
      </button>
    </>
  );
}

export function Workbench({ solution }: { solution: Solution }) {
  const { files, offered, language, typed, complaint, marks } = solution;
  const editor = useRef<EditorHandle>(null);
  const [left, setLeft] = useState<Language>();
  const other = typed?.draft.otherVersions.value[0];
  return (
    <>
      <div class="row editor-bar">
        {offered.length > (typed ? 0 : 1) && (
          <Select
            label={t("Language")}
            choices={offered.map(({ id, title, works }) => [id, works ? title : t("{language} (not available)", { language: title })])}
            value={language?.id}
            onChange={(event) => {
              if (typed?.isWritten) setLeft(language);
              solution.chooseLanguage(event.currentTarget.value);
            }}
          />
        )}
        {typed && <DraftButtons typed={typed} />}
        <FileChooser label={files.length > 0 ? t("Choose files again") : t("Send files instead")} undo={t("Back to the editor")} files={files} choose={solution.setFiles} />
      </div>
      {language?.problem && <p class="notice partial">{asSentence(fromServer(language.problem))}</p>}
      {typed && other !== undefined && <OtherVersion typed={typed} other={other} />}
      {typed && left && <LeftDraft left={solution.textIn(left)} typed={typed} />}
      {typed && (
        <div class="stack editor-box">
          <Editor key={familyOf(typed.language)} language={familyOf(typed.language)} text={typed.text} marks={marks} onChange={typed.write} handle={editor} />
          <Saving isStored={typed.draft.isStored.value} />
        </div>
      )}
      {complaint && <Complaints complaint={complaint} problems={marks?.problems ?? []} show={(problem) => editor.current?.show(problem)} />}
    </>
  );
}
