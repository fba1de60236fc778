// Packages of Polygon. Their programs follow testlib's conventions, without the library.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertJudged, assertRefused, checkPackage } from "./support/package_judging.mjs";
import { writePackage } from "./support/packages.mjs";
import { startServer } from "./support/server.mjs";

const source = (path) => `<source path="${path}" type="python.3"/>`;

const checker = `import sys
output, answer = (open(name).read().split() for name in sys.argv[2:4])
if output != answer:
    sys.exit("wrong answer")
`;

const sum = "a, b = map(int, input().split())\nprint(a + b)\n";

// `solutions` are {name: [tag, text, extra tags]}. All has Windows' line ends, as Polygon's has.
function polygonPackage({ judging = "", tests = '<test method="manual" sample="true"/><test cmd="gen 500 6" method="generated"/>', groups = "", resources = "", assets = "", solutions = { main: ["main", sum] }, files } = {}) {
  const listed = Object.entries(solutions).map(([name, [tag, , extra = ""]]) => `<solution tag="${tag}">${source(`solutions/${name}.py`)}<extra-tags>${extra}</extra-tags></solution>`);
  const all = {
    "problem.xml": `<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="sum">
  <names><name language="russian" value="Сумма"/><name language="english" value="A &amp; B"/></names>
  <statements>
    <statement language="russian" path="statements/russian/problem.tex" type="application/x-tex"/>
    <statement language="english" path="statements/english/problem.tex" type="application/x-tex"/>
    <statement language="english" path="statements/.pdf/english/problem.pdf" type="application/pdf"/>
  </statements>
  <judging ${judging}>
    <testset name="tests">
      <time-limit>2000</time-limit>
      <memory-limit>268435456</memory-limit>
      <test-count>${tests.match(/<test /g).length}</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>${tests}</tests>
      <groups>${groups}</groups>
    </testset>
  </judging>
  <files>
    <resources>${resources}</resources>
    <executables><executable>${source("files/gen.py")}</executable></executables>
  </files>
  <assets><checker type="testlib">${source("files/check.py")}</checker>${assets}<solutions>${listed.join("")}</solutions></assets>
</problem>
`,
    "tests/01": "1 2\n",
    "files/gen.py": "import sys\nprint(*sys.argv[1:])\n",
    "files/check.py": checker,
    ...Object.fromEntries(Object.entries(solutions).map(([name, [, text]]) => [`solutions/${name}.py`, text])),
    ...files,
  };
  return Object.fromEntries(Object.entries(all).map(([path, text]) => [path, text?.replaceAll("\n", "\r\n") ?? null]));
}

const edited = (files, from, to) => ({ ...files, "problem.xml": files["problem.xml"].replace(from, to) });
const wrongOn = (a) => `a, b = map(int, input().split())\nprint(a + b + (a == ${a}))\n`;

test("groups are scored by their policies and dependencies, and validated with their names", async (t) => {
  const report = await assertJudged(t, polygonPackage({
    tests: `<test group="0" method="manual" points="0.0" sample="true"/>
      <test cmd="gen 2 2" group="1" method="generated" points="10.0"/>
      <test cmd="gen 3 3" group="1" method="generated" points="20.0"/>
      <test cmd="gen 4 4" group="2" method="generated" points="70.0"/>
      <test cmd="gen 5 5" group="2" method="generated" points="0.0"/>`,
    groups: `<group name="0" points-policy="each-test"/><group name="1" points-policy="each-test"/>
      <group name="2" points-policy="complete-group"><dependencies><dependency group="1"/></dependencies></group>`,
    assets: `<validators><validator>${source("files/val.py")}</validator></validators>`,
    solutions: {
      early: ["wrong-answer", wrongOn(2)],
      late: ["rejected", wrongOn(5), '<extra-tag group="1" tag="accepted"/>'],
      main: ["main", sum],
      idle: ["do-not-run", ""],
    },
    files: { "files/val.py": "import sys\nline = sys.stdin.buffer.read()\nassert b'\\r' not in line\nassert sys.argv[1:] == ['--testset', 'tests', '--group', str(int(line[:1]) // 2)]\n" },
  }), { "solutions/main.py": "accepted 100", "solutions/early.py": "wrong_answer 20", "solutions/late.py": "wrong_answer 30" });
  assert.deepEqual([report.inputs.checked, report.skipped.map(({ path }) => path)], [5, ["solutions/idle.py"]]);
});

test("a checker's points are a test's own, or percent of them", async (t) => {
  const scored = (judging) => polygonPackage({
    judging,
    tests: '<test method="manual" points="40"/>',
    solutions: { main: ["main", sum] },
    files: { "files/check.py": "import sys\nprint('points 10', file=sys.stderr)\nsys.exit(7)\n" },
  });
  assert.equal((await checkPackage(t, scored(""))).submissions[0].score, 10);
  assert.equal((await checkPackage(t, scored('treat-points-from-checker-as-percent="true"'))).submissions[0].score, 4);
});

test("one run of a generator may write several tests, and a solution may use named files", async (t) => {
  await assertJudged(t, polygonPackage({
    judging: 'input-file="sum.in" output-file="sum.out"',
    tests: '<test cmd="gen" from-file="1" method="generated"/><test cmd="gen" from-file="2" method="generated"/>',
    solutions: {
      main: ["main", "print(sum(map(int, open('sum.in').read().split())), file=open('sum.out', 'w'))\n"],
      first: ["wrong-answer", "print(2, file=open('sum.out', 'w'))\n"],
    },
    files: { "tests/01": null, "files/gen.py": "print(1, 1, file=open('1', 'w'))\nprint(2, 2, file=open('02', 'w'))\n" },
  }), { "solutions/main.py": "accepted 100", "solutions/first.py": "wrong_answer 0" });
});

test("what an interactor writes is checked against what it wrote for the main solution", async (t) => {
  const interactor = "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nprint(input(), file=open(sys.argv[2], 'w'))\n";
  const interactive = (options) => polygonPackage({ assets: `<interactor>${source("files/talk.py")}</interactor>`, files: { "files/talk.py": interactor }, ...options });
  const expected = { "solutions/main.py": "accepted 100", "solutions/wrong.py": "wrong_answer 0" };
  await assertJudged(t, interactive({ solutions: { main: ["main", sum], wrong: ["wrong-answer", wrongOn(500)] } }), expected);
  // The first run gets two numbers, and the second their sum.
  const twice = (second) => `words = input().split()\nprint(sum(map(int, words)) * (1 if len(words) == 2 else ${second}))\n`;
  await assertJudged(t, interactive({ judging: 'run-count="2"', solutions: { main: ["main", twice(2)], wrong: ["wrong-answer", twice(1)] } }), expected);
});

test("a resource for solutions is their grader", async (t) => {
  await assertJudged(t, polygonPackage({
    resources: '<file for-types="python.*" path="files/main.py"><stages><stage name="compile"/></stages><assets><asset name="solution"/></assets></file>',
    solutions: { main: ["main", "def add(a, b):\n    return a + b\n"] },
    files: { "files/main.py": "import solution\nprint(solution.add(*map(int, input().split())))\n", "tests/01.a": "3\n" },
  }), { "solutions/main.py": "accepted 100" });
});

test("a standard checker whose source is lost still compares as it would", async (t) => {
  const files = polygonPackage({
    solutions: { main: ["main", sum], near: ["accepted", sum.replace("a + b", "a + b + 1e-5")], far: ["wrong-answer", sum.replace("a + b", "a + b + 1e-2")] },
    files: { "files/check.py": null },
  });
  await assertJudged(t, edited(files, "<checker ", '<checker name="std::rcmp4.cpp" '), { "solutions/main.py": "accepted 100", "solutions/near.py": "accepted 100", "solutions/far.py": "wrong_answer 0" });
});

test("a statement is made of its sections or of its whole, with the examples and without the tutorial", async (t) => {
  const files = {
    "statement-sections/english/legend.tex": "Add \\t{a} and $b$. \\includegraphics{plus.png}",
    "statement-sections/english/input.tex": "Two numbers.",
    "statement-sections/english/notes.tex": "It is easy.",
    "statement-sections/english/tutorial.tex": "Use a plus. \\includegraphics{spoiler.png}",
    "statement-sections/english/plus.png": "picture",
    "statement-sections/english/spoiler.png": "picture",
    "statement-sections/english/example.01": "7 8\n",
    "statement-sections/english/example.01.a": "15\n",
    "statements/.pdf/english/problem.pdf": "%PDF",
    "statements/russian/problem.tex": "\\begin{problem}{Сумма}{ввод}{вывод}{2 секунды}{256 мегабайт}\nСложите <<два>> числа.\n\\OutputFile\nЧисло.\n\\Examples\n\\begin{example}\n\\exmpfile{example.01}{example.01.a}%\n\\end{example}\n\\end{problem}\n",
  };
  const server = await startServer(t, { judges: 1, args: ["--task", writePackage(t, polygonPackage({ files }), "sum")] });
  const path = "/api/v1/tasks/sum";
  assert.deepEqual((await server.get(path)).statements.map(({ language, title, has_pdf }) => [language, title, has_pdf]), [["en", "A & B", true], ["ru", "Сумма", false]]);
  const examples = "### Sample input 1\n\n```\n7 8\n```\n\n### Sample output 1\n\n```\n15\n```";
  const english = (await server.get(`${path}/statements/en`)).statement.replace(/\n{3,}/g, "\n\n");
  assert.equal(english, `# A \\& B\n\nAdd \`a\` and $b$.\n\n![](plus.png)\n\n## Input\n\nTwo numbers.\n\n${examples}\n\n## Note\n\nIt is easy.\n`);
  assert.equal((await server.get(`${path}/statements/ru`)).statement, `# Сумма\n\nСложите «два» числа.\n\n## Выходные данные\n\nЧисло.\n\n${examples}\n`);
  assert.equal((await server.request(`${path}/attachment?name=sample/01.in`)).text, "7 8\n");
  assert.deepEqual([(await server.request(`${path}/image?name=plus.png`)).status, (await server.request(`${path}/image?name=spoiler.png`)).status], [200, 404]);
});

test("a broken package is refused with the line and the cause", async (t) => {
  const files = polygonPackage();
  for (const [broken, message] of [
    [edited(files, "</time-limit>", ""), /problem\.xml:\d+: it is not XML/],
    [edited(files, ">2000<", ">2 s<"), /problem\.xml:11: `time-limit` of <testset> must be a number, not "2 s"/],
    [edited(files, ">268435456<", ">256<"), /`memory-limit` of <testset> is in bytes/],
    [edited(files, "<test-count>2", "<test-count>3"), /`test-count` of <testset> is 3, but 2 are listed/],
    [edited(files, "tests/%02d<", "../%02d<"), /\.\.\/01 leads out of the package/],
    [edited(files, "tests/%02d<", "tests/%s<"), /`input-path-pattern` of <testset> must have one place/],
    [edited(files, '"gen 500', '"other 500'), /names other, which is none of the <executables>/],
    [edited(files, 'gen.py" type="python.3', 'gen.py" type="python.2'), /files\/gen\.py is in Python 2/],
    [{ ...files, "tests/01": null }, /tests\/01: this file of a test case is missing/],
    [polygonPackage({ solutions: {} }), /the answers must be generated, and no solution has the tag main/],
  ]) await assertRefused(t, broken, message);
});

test("a source's type chooses PyPy, and a checker may be in Delphi", async (t) => {
  const inPypy = `import sys\nassert sys.implementation.name == "pypy"\n${sum}`;
  let files = polygonPackage({
    solutions: { main: ["main", sum], quick: ["accepted", inPypy], wrong: ["wrong-answer", wrongOn(500)] },
    files: {
      "files/words.pas": "unit words; interface function first(path: string): int64; implementation\nfunction first(path: string): int64; var f: text; n: int64; begin assign(f, path); reset(f); read(f, n); first := n end; end.\n",
      "files/check.pas": "uses words;\nfunction differs: integer; begin result := ord(first(ParamStr(2)) <> first(ParamStr(3))) end;\nbegin halt(differs) end.\n",
    },
  });
  files = edited(files, 'quick.py" type="python.3"', 'quick.py" type="python.pypy3-64"');
  files = edited(files, 'check.py" type="python.3"', 'check.pas" type="pas.dpr"');
  await assertJudged(t, files, { "solutions/main.py": "accepted 100", "solutions/quick.py": "accepted 100", "solutions/wrong.py": "wrong_answer 0" });
});
