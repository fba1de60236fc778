// Numbers and times as the pages show them.

// Two decimals, as on the command line. Only full marks are ever shown as 100.00.
export function formatScore(score: number): string {
  return (score < 100 ? Math.min(score, 99.99) : score).toFixed(2);
}

// The most that could be had, without needless decimals.
export function formatMaximum(points: number): string {
  return String(Number(points.toFixed(2)));
}

export function counted(count: number, one: string, many: string): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function formatTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

// The server's messages start in lower case, to follow a prefix.
export function asSentence(message: string): string {
  const text = message.charAt(0).toUpperCase() + message.slice(1);
  return /[.!?…]$/.test(text) ? text : `${text}.`;
}

// "Partial range" for partial_range.
export function labelOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}
