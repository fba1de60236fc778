// Numbers, times and lists as the pages show them, in the reader's language.
import { locale, t } from "./i18n";

// Making a format takes far longer than using it, and standings have thousands of numbers.
const numberFormats = new Map<string, Intl.NumberFormat>();

// With `decimals` decimals, of which only `fewest` are kept if they are zeros. Digits are not
// grouped, as in a program's input and output.
export function formatNumber(value: number, decimals = 0, fewest = decimals): string {
  const key = `${locale()} ${decimals} ${fewest}`;
  const format =
    numberFormats.get(key) ??
    new Intl.NumberFormat(locale(), { minimumFractionDigits: fewest, maximumFractionDigits: decimals, useGrouping: false });
  numberFormats.set(key, format);
  // Rounded as the command line rounds it: Intl takes 1.005 for a tie.
  return format.format(Number(value.toFixed(decimals)));
}

// Two decimals, as on the command line. Only full marks are ever shown as 100.00.
export function formatScore(score: number): string {
  return formatNumber(score < 100 ? Math.min(score, 99.99) : score, 2);
}

// The most that could be had, without needless decimals.
export function formatMaximum(points: number): string {
  return formatNumber(points, 2, 0);
}

// For the organisers' pages, which are English. Other languages need a message with a plural.
export function counted(count: number, one: string, many: string): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function formatTime(iso: string): string {
  return new Date(iso).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
}

// "a, b and c", or "a, b or c" for a disjunction.
export function formatList(items: string[], type: Intl.ListFormatType = "conjunction"): string {
  return new Intl.ListFormat(locale(), { type }).format(items);
}

export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  if (power === 0) return t("{bytes, plural, one {# byte} other {# bytes}}", { bytes });
  return `${formatNumber(bytes / 1024 ** power, 1)} ${"KMG"[power - 1]}iB`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

// The server's messages start in lower case, to follow a prefix.
export function asSentence(message: string): string {
  const text = capitalised(message);
  return /[.!?…]$/.test(text) ? text : `${text}.`;
}

// "Partial range" for partial_range.
export function labelOf(name: string): string {
  return capitalised(name.replaceAll("_", " "));
}

// As a file of typed lines would be saved.
export function withLineEnd(text: string): string {
  return text.endsWith("\n") ? text : `${text}\n`;
}

// For rows in order of rank: gives a rank as it is shown, with "=" if it is shared.
export function rankLabels(rows: { rank: number }[]): (rank: number) => string {
  const shared = new Set(rows.filter((row, i) => row.rank === rows[i - 1]?.rank).map((row) => row.rank));
  return (rank) => `${shared.has(rank) ? "=" : ""}${rank}`;
}
