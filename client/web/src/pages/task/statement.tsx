// A task's statement in the reader's language, with what a package adds: a PDF, pictures and attachments.
import type { ComponentChildren } from "preact";

import { api, getFile } from "../../core/api";
import { saveFile } from "../../core/files";
import { fromServer, language as pageLanguage, t } from "../../core/i18n";
import { chosenLanguage, nameOfLanguage } from "../../core/language";
import { useAction, useResource } from "../../core/resource";
import { storedSignal } from "../../core/stored";
import type { Statement, Task } from "../../core/types";
import { Markdown } from "../../markdown/lazy_markdown";
import { Select } from "../../ui/form";
import { ErrorNotice, Pending } from "../../ui/page";

// By the language of the pages, so that the statement follows a change of that.
const choices = storedSignal<Record<string, string | undefined>>("statement-languages", {});

const baseOf = (language: string) => language.split("-")[0];

// The reader's choice for statements, or else for the pages, or else a language of the browser's, or else the first.
export function chosenStatement({ statements }: Task): Statement {
  const matches = [choices.value[pageLanguage()] ?? "", chosenLanguage.value ?? "", ...navigator.languages].flatMap((wanted) => [
    ...statements.filter(({ language }) => language === wanted),
    ...statements.filter(({ language }) => baseOf(language) === baseOf(wanted)),
  ]);
  return matches[0] ?? statements[0];
}

// A code that is not well formed is shown as it is.
function nameOf(language: string): string {
  try {
    return nameOfLanguage(language);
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
      <ErrorNotice error={action.error} />
    </>
  );
}

const readBitmap = async (path: string) => getFile(path).then(createImageBitmap);

// An <img> sends no token either.
function FetchedPicture({ path, text }: { path: string; text: string }) {
  const { data, error } = useResource(path, 0, readBitmap);
  const draw = (canvas: HTMLCanvasElement | null) => data && canvas?.getContext("2d")?.drawImage(data, 0, 0);
  return data ? <canvas ref={draw} width={data.width} height={data.height} role="img" aria-label={text} /> : <ErrorNotice error={error} />;
}

function Picture({ task, address, text }: { task: Task; address: string; text: string }) {
  const typed = address.replace(/^\.\//, "");
  const name = task.images?.find((one) => [one, encodeURI(one)].includes(typed));
  if (!name) return <span class="muted">[{t("The picture {name} is missing.", { name: text || typed })}]</span>;
  const path = api`tasks/${task.id}/image?name=${name}`;
  if (/\.pdf$/i.test(name) || (task.needs_token && /\.svg$/i.test(name))) {
    return (
      <FileLink task={task} path={path} name={name}>
        {t("The picture {name}", { name })}
      </FileLink>
    );
  }
  return task.needs_token ? <FetchedPicture path={path} text={text} /> : <img src={`api/v1/${path}`} alt={text} />;
}

// What Parley wrote into a package's statement: the samples' headings, and a few whole paragraphs.
// A fenced block is matched only to be passed over.
const addedLine = /^(`{3,})[^]*?(?:^\1$|(?![^]))|^(### |)((?:Sample|Your program reads|Only its first|This task's package) .*)$/gm;

function withAddedLinesTranslated(markdown: string): string {
  return markdown.replace(addedLine, (whole, _, heading?: string, line?: string) => (line ? heading + fromServer(line) : whole));
}

function Text({ task, language }: { task: Task; language: string }) {
  // The first comes with the task.
  const isFirst = language === task.statements[0].language;
  const { data, error } = useResource<{ statement: string }>(isFirst ? null : api`tasks/${task.id}/statements/${language}?version=${task.version}`);
  const given = (isFirst ? task : data)?.statement;
  const text = given && baseOf(language) === baseOf(pageLanguage()) ? withAddedLinesTranslated(given) : given;
  const picture = (address: string, text: string) => <Picture task={task} address={address} text={text} />;
  return (
    <div lang={language} dir="auto">
      {text ? <Markdown text={text} picture={picture} /> : <Pending error={error} />}
    </div>
  );
}

export function TaskStatement({ task }: { task: Task }) {
  const statement = chosenStatement(task);
  const { language, has_pdf: hasPdf, has_text: hasText } = statement;
  const pdf = api`tasks/${task.id}/statements/${language}/pdf`;
  // A frame sends no token, and most phones show no PDF within a page.
  const showsPdf = hasPdf && !hasText && !task.needs_token && navigator.pdfViewerEnabled;
  const languages = task.statements.map((one) => one.language);
  return (
    <>
      <div class="row align-end hidden-if-empty statement-choice">
        {languages.length > 1 && (
          <Select
            label={t("Language of the statement")}
            choices={languages.map((code) => [code, nameOf(code)])}
            value={language}
            onChange={(event) => (choices.value = { ...choices.value, [pageLanguage()]: event.currentTarget.value })}
          />
        )}
        {hasPdf && (
          <FileLink
            task={task}
            path={pdf}
            name={`${task.id}.${language}.pdf`}
            isPage
            class={hasText || showsPdf ? "button" : "button primary"}
          >
            {t("Open the PDF")}
          </FileLink>
        )}
      </div>
      {showsPdf && <iframe key={`${pdf} ${task.version}`} class="pdf" title={t("The statement of {task}", { task: statement.title })} src={`api/v1/${pdf}#navpanes=0&view=FitH`} />}
      {hasPdf && !hasText ? !showsPdf && <p class="muted">{t("This statement comes only as a PDF.")}</p> : <Text task={task} language={language} />}
    </>
  );
}

export function Attachments({ task }: { task: Task }) {
  if (!task.attachments?.length) return null;
  return (
    <section class="card attachments" aria-label={t("Attachments")}>
      <h2>{t("Attachments")}</h2>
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
