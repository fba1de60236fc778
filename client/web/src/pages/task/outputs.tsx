// The choice of output files, and which cases they cover.
import { formatList } from "../../core/format";
import { t } from "../../core/i18n";
import { signs } from "../../ui/verdict";
import { FileChooser } from "./file_chooser";

// As the server reads names: 1.out and Output01.txt.txt both stand for output_01.txt.
function caseOf(name: string): string {
  return name.toLowerCase().replace(/(\.(txt|out|ans))+$/, "").replace(/^(output[_.-]*)?0*(?=.)/, "");
}

// The wanted name that a file stands for. One that fits several stands for none.
function outputNamed(name: string, wanted: string[]): string | undefined {
  if (wanted.includes(name)) return name;
  const [only, other] = /\.(txt|out|ans)$/i.test(name) ? wanted.filter((one) => caseOf(one) === caseOf(name)) : [];
  return other ? undefined : only;
}

export function Coverage({ wanted, given }: { wanted: string[]; given: string[] }) {
  const covered = new Set(given.map((name) => outputNamed(name, wanted)));
  const has = (name: string) => covered.has(name);
  return (
    <>
      <p role="status">
        {t("Outputs for {covered} of {count, plural, one {# case} other {# cases}}.", { covered: wanted.filter(has).length, count: wanted.length })}
      </p>
      <ul class="plain-list row coverage" aria-label={t("Output files by case")}>
        {wanted.map((name) => (
          <li key={name} class={`badge ${has(name) ? "good" : "neutral"}`}>
            <span aria-hidden="true">{signs[has(name) ? "good" : "neutral"]}</span> {name}
            {!has(name) && <span class="visually-hidden"> {t("is missing")}</span>}
          </li>
        ))}
      </ul>
    </>
  );
}

interface OutputsProps {
  wanted: string[];
  isRanked: boolean;
  files: File[];
  choose: (files: File[]) => void;
}

export function Outputs({ wanted, isRanked, files, choose }: OutputsProps) {
  const given = files.map(({ name }) => name);
  const hasZip = given.some((name) => /\.zip$/i.test(name));
  const strays = given.filter((name) => !outputNamed(name, wanted));
  return (
    <>
      <FileChooser label={t("Choose output files")} undo={t("Send no outputs")} files={files} choose={choose} />
      {files.length === 0 && <small class="muted">{t("Choose one for each case that you have solved, or one zip of them.")}</small>}
      {hasZip ? <p role="status">{t("The result will show which cases the zip covers.")}</p> : <Coverage wanted={wanted} given={given} />}
      {!hasZip && strays.length > 0 && <p class="notice partial">{t("No case has an output named {names}. Use the names above.", { names: formatList(strays, "disjunction") })}</p>}
      {isRanked && <small class="muted">{t("An output that you leave out is kept from your latest attempt that had it.")}</small>}
    </>
  );
}
