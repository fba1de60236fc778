// A task's statement, with what a package adds: languages, a PDF, pictures and attachments.
import type { ComponentChildren } from "preact";

import { api, getFile } from "../../core/api";
import { dataUrlOf, saveFile } from "../../core/files";
import { useAction, useResource } from "../../core/resource";
import { storedValue } from "../../core/stored";
import type { StatementHead, Task } from "../../core/types";
import { useValue } from "../../core/value";
import { Markdown } from "../../markdown/markdown";
import { Field, Loaded, Problem } from "../../ui/page";

const chosenLanguage = storedValue("statement-language", "");

const baseOf = (language: string) => language.split("-")[0];

// The reader's own choice, or else a language of the browser's, or else the first.
export function useStatement(task?: Task): StatementHead | undefined {
  const statements = task?.statements ?? [];
  const matches = [useValue(chosenLanguage), ...navigator.languages].flatMap((wanted) => [
    ...statements.filter(({ language }) => language === wanted),
    ...statements.filter(({ language }) => baseOf(language) === baseOf(wanted)),
  ]);
  return matches[0] ?? statements[0];
}

// In that language itself. A code that is not well formed is shown as it is.
function nameOf(language: string): string {
  try {
    return new Intl.DisplayNames([language], { type: "language" }).of(language) ?? language;
  } catch {
    return language;
  }
}

interface FileLinkProps {
  task: Task;
  path: string;
  name: string;
  isPage?: boolean;
  class?: string;
  children: ComponentChildren;
}

// A link sends no token, so a file that guests may not have yet is fetched here and saved.
function FileLink({ task, path, name, isPage, class: className, children }: FileLinkProps) {
  const action = useAction();
  const save = (event: Event) => {
    event.preventDefault();
    action.run(async () => saveFile(name.replace(/.*\//, ""), await getFile(path)));
  };
  return (
    <>
      <a class={className} href={`api/v1/${path}`} target={isPage ? "_blank" : undefined} onClick={task.needs_token ? save : undefined}>
        {children}
      </a>
      <Problem error={action.error} />
    </>
  );
}

// Unlike a blob's address, a data address never has the page's origin, wherever it is opened.
const readImage = async (path: string) => dataUrlOf(await getFile(path));

function Picture({ task, address, text }: { task: Task; address: string; text: string }) {
  const typed = address.replace(/^\.\//, "");
  const name = task.images?.find((one) => [one, encodeURI(one)].includes(typed));
  const path = api`tasks/${task.id}/image?name=${name ?? ""}`;
  const isPdf = name?.toLowerCase().endsWith(".pdf");
  const { data, error } = useResource(name && !isPdf ? path : null, 0, readImage);
  if (!name || error) return <span class="muted">[The picture {text || typed} is missing.]</span>;
  if (!isPdf) return data ? <img src={data} alt={text} /> : null;
  return (
    <FileLink task={task} path={path} name={name}>
      The picture {name}
    </FileLink>
  );
}

function Text({ task, language }: { task: Task; language: string }) {
  const text = useResource<{ statement: string }>(api`tasks/${task.id}/statements/${language}`);
  return (
    <div lang={language} dir="auto">
      <Loaded from={text}>
        {({ statement }) => <Markdown text={statement} picture={(address, alt) => <Picture task={task} address={address} text={alt} />} />}
      </Loaded>
    </div>
  );
}

export function Statement({ task }: { task: Task }) {
  const statement = useStatement(task);
  if (!statement) return <Markdown text={task.statement} />;
  const { language, has_pdf: hasPdf, has_text: hasText } = statement;
  const languages = task.statements?.map((one) => one.language) ?? [];
  return (
    <>
      <div class="row statement-choice">
        {languages.length > 1 && (
          <Field label="Language of the statement">
            <select value={language} onChange={(event) => chosenLanguage.set(event.currentTarget.value)}>
              {languages.map((code) => (
                <option value={code}>{nameOf(code)}</option>
              ))}
            </select>
          </Field>
        )}
        {hasPdf && (
          <FileLink
            task={task}
            path={api`tasks/${task.id}/statements/${language}/pdf`}
            name={`${task.id}.${language}.pdf`}
            isPage
            class={hasText ? "button" : "button primary"}
          >
            Open the PDF
          </FileLink>
        )}
      </div>
      {hasText ? <Text task={task} language={language} /> : <p class="muted">This statement comes only as a PDF.</p>}
    </>
  );
}

export function Attachments({ task }: { task: Task }) {
  if (!task.attachments?.length) return null;
  return (
    <section class="card attachments" aria-label="Attachments">
      <h2>Attachments</h2>
      <ul>
        {task.attachments.map((name) => (
          <li key={name}>
            <FileLink task={task} path={api`tasks/${task.id}/attachment?name=${name}`} name={name}>
              {name}
            </FileLink>
          </li>
        ))}
      </ul>
    </section>
  );
}
