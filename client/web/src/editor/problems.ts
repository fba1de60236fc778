// The lines of a source file that a compiler's output, or a crash, complains of.

// What the server said of a program that did not compile, or crashed.
export interface Complaint {
  message: string;
  output: string;
  isCrash?: boolean;
}

export interface SourceText {
  name: string;
  text: string;
}

export interface Problem {
  line: number;
  severity: "error" | "warning";
  message: string;
}

const compilerFormats = [
  // C, C++, Java, Go, Kotlin, and Rust with a grader
  /^(?<file>[^\n:]+):(?<line>\d+)(?::\d+)?: +(?! |note:)(?<message>.+)/gm,
  // C# and Pascal
  /^(?<file>.+?)\((?<line>\d+)(?:,\d+)?\):? (?<message>(?:error|warning|fatal(?!: There were))\b.*)/gim,
  // Rust
  /^(?<message>(?:error|warning).*)\n *--> (?<file>[^\n:]+):(?<line>\d+)/gm,
  // Python, of indentation
  /\b(?<message>\w+Error: .*) \((?<file>.+), line (?<line>\d+)\)$/gm,
  // JavaScript
  /^(?<file>\/.+):(?<line>\d+)\n(?:.*\n){0,4}?(?<message>\w*Error\b.*)/gm,
];

const pythonFrame = /\bFile "(?<file>[^"\n]+)", line (?<line>\d+).*(?=(?:\n .*)*\n(?<message>\S.*))/g;
// The first that is not in Java's own modules.
const javaFrame = /^(?<message>Exception in thread .*)(?:\n\tat .*)*?\n\tat [^(\n/]*\((?<file>\w+\.java):(?<line>\d+)\)/gm;
const placeOfCrash = /^(?<message>.*?\bat (?<file>[^\s:]+):(?<line>\d+).*)/g;

const maxProblems = 20;

function isNamed({ name, text }: SourceText, path: string): boolean {
  if (/(^|\/)\.(grader|stub)\//.test(path)) return false;
  const base = path.replace(/.*\//, "");
  // The server gives PyPy's files either ending, and names a Java file for its public class.
  const asPython = (one: string) => one.replace(/\.pypy$/, ".py");
  const javaClass = /^(\w+)\.java$/.exec(base)?.[1];
  return asPython(base) === asPython(name) || (!!javaClass && new RegExp(`\\bclass\\s+${javaClass}\\b`).test(text));
}

// Errors first, each once.
export function problemsIn(source: SourceText, { message, output }: Complaint): Problem[] {
  const find = (format: RegExp, text: string) =>
    [...text.matchAll(format)].flatMap(({ groups: { file = "", line, message = "" } = {} }): Problem[] =>
      isNamed(source, file) ? [{ line: Number(line), severity: /^warning/i.test(message) ? "warning" : "error", message }] : [],
    );
  const compiled = compilerFormats.flatMap((format) => find(format, output));
  const found = compiled.length > 0 ? compiled : [...find(placeOfCrash, message), ...find(javaFrame, output), ...find(pythonFrame, output)].slice(-1);
  const distinct = [...new Map(found.map((problem) => [`${problem.line} ${problem.message}`, problem])).values()];
  return distinct.sort((a, b) => a.severity.localeCompare(b.severity)).slice(0, maxProblems);
}
