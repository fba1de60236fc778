// What a program reads and writes, in turn: of a sample, or of a session.
import "./dialogue.css";
import { t } from "../core/i18n";

export type Turn = { type: "input" | "output"; text: string } | { type: "pass"; number: number } | { type: "process"; number: number } | { type: "cut"; bytes: number };

// From the text of an .interaction file.
export function turnsOf(interaction: string): Turn[] {
  const passes = interaction.split(/^--- *$/m);
  return passes.flatMap((pass, index) => {
    const turns: Turn[] = passes.length > 1 ? [{ type: "pass", number: index + 1 }] : [];
    for (const line of pass.split("\n").filter(Boolean)) {
      const type = line.startsWith(">") ? "output" : "input";
      const text = `${line.replace(/^[<>]/, "")}\n`;
      const last = turns.at(-1);
      if (last?.type === type) last.text += text;
      else turns.push({ type, text });
    }
    return turns;
  });
}

function Row({ turn }: { turn: Turn }) {
  if (turn.type === "pass") return <li class="dialogue-note">{t("Pass {number}", { number: turn.number })}</li>;
  if (turn.type === "process") return <li class="dialogue-note">{t("Process {number}", { number: turn.number })}</li>;
  if (turn.type === "cut") return <li class="dialogue-note">{t("{bytes, plural, one {# byte is} other {# bytes are}} left out", { bytes: turn.bytes })}</li>;
  return (
    <li class={turn.type}>
      <span class="visually-hidden">{turn.type === "input" ? t("Read:") : t("Written:")}</span>
      <pre>{turn.text}</pre>
    </li>
  );
}

export function Dialogue({ turns }: { turns: Turn[] }) {
  return (
    <ol class="plain-list stack dialogue">
      <li class="dialogue-head" aria-hidden="true">
        <span>&lt; {t("Your program reads")}</span>
        <span>&gt; {t("Your program writes")}</span>
      </li>
      {turns.map((turn) => (
        <Row turn={turn} />
      ))}
    </ol>
  );
}
