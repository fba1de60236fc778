// What a solver begins from, in each language that the task takes.
import { saveFile } from "../../core/files";
import { t } from "../../core/i18n";
import type { Starter } from "../../core/types";

const companionsOf = ({ headers = [], grader = [] }: Starter) => [
  ...headers.map((file) => ({ ...file, kind: t("header") })),
  ...grader.map((file) => ({ ...file, kind: t("public grader") })),
];

function Kit({ starter }: { starter: Starter }) {
  return (
    <li>
      <strong>{starter.title}</strong>
      <div class="row">
        {[{ ...starter, kind: t("starter") }, ...companionsOf(starter)].map(({ name, text = "", kind }) => (
          <button class="small" onClick={() => saveFile(name, text)}>
            <code>{name}</code> <small class="block muted">{kind}</small>
          </button>
        ))}
      </div>
    </li>
  );
}

export function Starters({ starters }: { starters: Starter[] }) {
  if (starters.length === 0) return null;
  const hasKits = starters.some((starter) => companionsOf(starter).length > 0);
  return (
    <section class="card" aria-label={t("Starters")}>
      <h2>{t("Download a starter")}</h2>
      {hasKits ? (
        <>
          <ul class="plain-list stack kits">
            {starters.map((starter) => (
              <Kit key={starter.language} starter={starter} />
            ))}
          </ul>
          <small class="muted">{t("Write in the starter, and submit only that. The other files build it on your computer.")}</small>
        </>
      ) : (
        <div class="row">
          {starters.map(({ title, name, text }) => (
            <button aria-label={t("Download the {language} starter", { language: title })} onClick={() => saveFile(name, text)}>
              {title}
            </button>
          ))}
        </div>
      )}
    </section>
  );
}
