// A package with all that solvers may be given, and with files beside those that they must not get.
import { interactivePackage } from "./packages.mjs";

export const markup = "<img id=planted src=x onerror=alert(1)>";

export const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="120" height="40"><script>alert(1)</script><circle cx="20" cy="20" r="15"/></svg>`;

export const oddName = 'a "b";\r\nX-Planted: č.html';

export const illustratedPackage = (changes) =>
  interactivePackage({
    "problem.yaml": `problem_format_version: 2025-09
name: {en: Guess, sl: Ugani}
type: interactive
constants: {tries: 20}
limits: {time_limit: 2}
`,
    "statement/problem.en.md": `Find a number of $1..N$ in {{tries}} guesses.[^1] ${markup}

<!-- a remark -->

![A dot](pictures/dot.svg) ![A pixel](./pixel.gif)

{{nextsample}}

Between the samples.

[^1]: Fewer will do.
`,
    "statement/problem.sl.tex": String.raw`\problemname{}
Ugani v $\constant{tries}$ \textbf{poskusih}: {{tries}} ${markup} % a remark
\includegraphics{pictures/dot}
\begin{tabular}{lr} Skupina & Točke \\ $|N| \le 9$ & 100 \end{tabular}`,
    "statement/problem.de.pdf": "%PDF-1.4 Raten",
    "statement/pictures/dot.svg": picture,
    "statement/solution.pdf": "%PDF-1.4 the editorial",
    "statement/unused.png": "a picture of the editorial",
    "attachments/tool.py": "print('tool')\n",
    [`attachments/${oddName}`]: "<script>alert(1)</script>",
    "data/sample/1.interaction": "<10\n>7\n<correct\n",
    "data/sample/2.interaction": `<${markup}\n---\n>\`\`\`\n`,
    ...changes,
  });
