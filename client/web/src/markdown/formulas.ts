// Formulas are set aside before Markdown is read, which would take their bars, dashes and stars for
// its own marks. Each leaves a stand-in, and is put back once the text has become tokens.
import type { Marked, Token, Tokens } from "marked";

// Unicode reserves the character for such use.
export const standInMark = "\uFDD2";

const raw = String.raw;
const marks = raw`[ \t>]*`;
const fenceMark = "```|~~~";
const bullet = raw`(?:[-+*]|\d+[.)]) `;
// A line end within one paragraph, item or row.
const softBreak = raw`\n(?!${marks}(?:$|${bullet}|#+ |\||${fenceMark}))`;

// A dollar sign in these starts no formula.
const passedOver = [
  raw`^${marks}(?:${bullet}+)?(?<fence>\x60{3,}(?!.*\x60)|~{3,}(?!~))[^]*?(?:\n${marks}\k<fence>[\x60~]*[ \t]*$|(?![^]))`,
  raw`(?<ticks>\x60+)(?!\x60)(?:(?:.|${softBreak})*?(?<!\x60)\k<ticks>(?!\x60))?`,
  raw`https?://[^\s)>|]+`,
  raw`\\.`,
];

const displayed = (lineEnd: string) => raw`\$\$(?:\\[^]|[^\\$\n]|\$(?!\$)|${lineEnd})+\$\$`;
const textWithFormulas = raw`\\text[a-z]*\{[^{}$\n]*(?:\$[^$\n]+\$[^{}$\n]*)+\}`;

const formulas = [
  // Only one that starts a line and ends one may have empty lines.
  raw`(?<=^[ >]{0,3})${displayed(raw`\n(?!${marks}(?:${fenceMark}))`)}(?=[ \t]*$)`,
  displayed(raw`\n(?!${marks}(?:$|${fenceMark}))`),
  // A single $ must touch its formula, and no digit may follow the closing one, so "$5 or $6" is text.
  raw`\$(?!\s)(?:${textWithFormulas}|\\[^]|[^\\$\n]|${softBreak})+(?<!\s)\$(?!\d)`,
];

const pattern = new RegExp(`${passedOver.join("|")}|(?<formula>${formulas.join("|")})`, "gm");
const standIns = new RegExp(raw`(\$\$?)${standInMark}(\d+)\1`, "g");

export const dollarsOf = (formula: string) => (formula.startsWith("$$") ? "$$" : "$");

// Its later lines lose the indentation and the marks of quotation that its first line has.
function unindented(formula: string, before: string): string {
  const [indent = ""] = new RegExp(marks).exec(before.slice(before.lastIndexOf("\n") + 1)) ?? [];
  return formula.replace(new RegExp(raw`\n[ \t${indent.includes(">") ? ">" : ""}]{0,${indent.length}}`, "g"), "\n");
}

// The `raw` of a formula's token is the formula as it was typed.
export function lexWithFormulas(marked: Marked, text: string): Token[] {
  const source = text.replace(/\r\n?/g, "\n").replaceAll(standInMark, "\uFFFD");
  const typed: string[] = [];
  const setAside = (found: string, ...rest: unknown[]) => {
    const [at, , { formula }] = rest.slice(-3) as [number, string, { formula?: string }];
    if (formula === undefined) return found;
    const number = typed.push(unindented(found, source.slice(0, at))) - 1;
    return dollarsOf(found) + standInMark + number + dollarsOf(found);
  };
  const tokens = marked.lexer(source.replace(pattern, setAside));

  marked.walkTokens(tokens, (token: Tokens.Generic) => {
    for (const key of ["raw", "text", "href"]) token[key] &&= token[key].replace(standIns, (_all: string, _dollars: string, number: string) => typed[Number(number)]);
  });
  // In a table, \| is a plain bar, as on GitHub and in converted LaTeX.
  const unescapeBars = (token: Token) => {
    if (token.type === "formula") token.raw = token.raw.replace(/\\[^]/g, (pair) => (pair === "\\|" ? "|" : pair));
  };
  marked.walkTokens(tokens, (token) => void (token.type === "table" && marked.walkTokens([token], unescapeBars)));
  return tokens;
}
