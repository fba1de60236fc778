// What `check` says of a package beyond its verdicts: mistakes, unused parts, skips and the time limit.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertJudged, assertRefused, checkPackage, noSolutions, rightAndWrong } from "./support/package_judging.mjs";
import { interactivePackage, plainPackage, problemYaml, sumSolutions, testData } from "./support/packages.mjs";

const yaml = (text) => ({ "problem.yaml": text });
const scoring = yaml(problemYaml("Sum", "scoring"));
const custom = yaml("validation: custom\n");
const group = (name, settings) => ({ ...testData({ [`secret/${name}/1`]: ["1 1", 2] }), [`data/secret/${name}/test_group.yaml`]: settings });
const noSecretCases = Object.fromEntries(["1.in", "1.ans", "2.in", "2.ans"].map((name) => [`data/secret/${name}`, null]));

test("a package that is broken or not supported is refused with the file and the cause", async (t) => {
  const mistakes = [
    [yaml(null), /problem\.yaml or .*: a package must have this file/],
    [yaml("name: A\nlimits: [1\n"), /problem\.yaml, line \d: this is not YAML/],
    [yaml("limits:\n\tmemory: 64\n"), /problem\.yaml, line 2: this is not YAML: .*use plain spaces/],
    [yaml("just words\n"), /problem\.yaml: it must be lines of the form/],
    [yaml("name: A\nname: B\n"), /problem\.yaml, line 1: `name` is given twice/],
    [yaml("limits:\n  memory: lots\n"), /problem\.yaml, line 2: `memory` must be a number in 1\.\.65536, not lots/],
    [yaml("limits:\n  time_limit: 1,5\n"), /line 2: `time_limit` must be a number/],
    [yaml("problem_format_version: 2031-01\n"), /line 1: `problem_format_version` is 2031-01; the supported/],
    [yaml("type: quiz\n"), /line 1: `type` has "quiz", which is not supported/],
    [yaml("type: submit-answer interactive\n"), /line 1: `type` has submit-answer, which cannot be interactive/],
    [yaml("type: scoring\ngrading:\n  objective: least\n"), /line 3: `objective` must be min or max, not least/],
    [yaml("validator_flags: float_tolerance\n"), /data\/sample\/1: float_tolerance must be followed by a number/],
    [{ ...yaml(""), ".timelimit": "1,5\n" }, /\.timelimit: it must hold a number of seconds/],
    [{ "data/secret/2.ans": null }, /data\/secret\/2\.ans: this file of a test case is missing/],
    [{ "data/secret/2.in": { link: "gone.in" } }, /data\/secret\/2\.in: this file of a test case is missing/],
    [{ "data/secret/2.in": "\uFEFF1 1\n" }, /data\/secret\/2\.in: it starts with a byte-order mark/],
    [{ ...noSecretCases, "data/sample/1.in": null }, /data\/secret: there is no test case here/],
    [{ "data/secret/1.files": "" }, /data\/secret\/1\.files: this must be a folder/],
    [{ "static_validator/a.py": "" }, /static_validator: .* not supported/],
    [custom, /output_validators: problem\.yaml asks for a validator, and there is none/],
    [{ ...yaml("validation: custom interactive\n"), "output_validators/a.py": "", "output_validators/b.py": "" }, /output_validators: there are several programs/],
    [{ "output_validator/a.hs": "" }, /output_validator: it has no `run` script, and no source in/],
    [{ "output_validator/a.c": "int main() { oops }\n" }, /output_validator: it does not compile:[^]*oops/],
    [{ "output_validator/build": "#!/bin/sh\necho no luck >&2; exit 1\n" }, /output_validator\/build: it failed:\nno luck/],
    [{ "output_validator/build": "#!/bin/sh\n" }, /output_validator\/build: it made no `run`/],
    [{ ...yaml("type: scoring\n"), "data/testdata.yaml": "grading: custom\n" }, /data\/: it has `grading: custom`, but graders\/ has no program/],
    [{ ...yaml(""), "data/secret/testdata.yaml": "on_reject: stop\n" }, /data\/secret\/testdata\.yaml, line 1: `on_reject` must be break or continue/],
    [{ ...yaml(""), "data/secret/testdata.yaml": "grader_flags: median\n" }, /data\/secret: the default grader has no flag median/],
    [{ ...scoring, "data/secret/test_group.yaml": "max_score: unbounded\n" }, /test_group\.yaml, line 1: .* an output validator must give the scores/],
    [{ ...scoring, ...noSecretCases, ...group("a", "score_aggregation: sum\n") }, /a\/test_group\.yaml: `max_score` must be a number, unless/],
    [{ ...scoring, ...group("a", "max_score: 10\n") }, /data\/secret: it has both groups and cases/],
    [{ ...scoring, ...noSecretCases, ...group("a", "max_score: 60\n"), ...group("b", "max_score: 60\n") }, /data\/secret: its groups are worth 120/],
    [{ ...scoring, ...noSecretCases, ...group("a", "max_score: 9\nrequire_pass: secret/b\n") }, /data\/secret\/a: `require_pass` names secret\/b/],
    [{ "submissions/submissions.yaml": "accepted:\n  permitted: [OK]\n" }, /submissions\.yaml, line 2: `permitted` may list AC/],
    [{ ...yaml(""), "submissions/accepted/right.py": null }, /submissions\/accepted: the time limit follows from the solutions here/],
  ];
  for (const [changes, message] of mistakes) await assertRefused(t, plainPackage(changes), message);
  await assertRefused(t, plainPackage(), /testlib is asked for, but there is no validator/, "--testlib");
  await assertRefused(t, "missing.zip", /missing\.zip: No such file/);
});

test("what is not used is named as the package loads", async (t) => {
  const { warnings } = await assertJudged(t, plainPackage({
    "problem.yaml": `${problemYaml("Sum", "pass-fail", "colour: red\n")}  compilation_time: 5\n`,
    "data/secret/test_group.yaml": "full_feedback: true\n",
    "data/secret/3.ans": "",
    "data/sample/test_group.yml": "",
    "output_visualizer/draw.py": "",
  }), rightAndWrong);
  for (const part of ["`colour`", "`compilation_time`", "`full_feedback`", "secret/3.ans", "test_group.yml", "output_visualizer"]) {
    assert(warnings.includes(`${part} is not `), `${part} in ${warnings}`);
  }
});

test("a language that is allowed, but has no files in include/, is named as the package loads", async (t) => {
  const { warnings } = await assertJudged(t, plainPackage({
    "problem.yaml": problemYaml("Sum", "pass-fail", "languages: [python3, java]\n"),
    "include/python3/helper.py": "",
  }), rightAndWrong);
  assert.deepEqual(warnings.match(/include\/ has nothing for [^,]*/g), ["include/ has nothing for Java"]);
});

test("a solution in the wrong folder fails the check, and one in another language is skipped", async (t) => {
  const { ok, submissions, skipped } = await checkPackage(t, plainPackage({
    ...noSolutions,
    "submissions/accepted/wrong.py": sumSolutions.wrong,
    "submissions/time_limit_exceeded/wrong.py": sumSolutions.wrong,
    "submissions/wrong_answer/right.py": sumSolutions.right,
    "submissions/accepted/a.hs": "",
    "submissions/accepted/old.py": "#!/usr/bin/env python2\nprint 4\n",
    "submissions/accepted/long.py": "#".repeat(300_000),
  }));
  assert.deepEqual([ok, ...submissions.map((one) => one.as_expected)], [false, false, false, false]);
  assert.deepEqual(skipped.map(({ path }) => path), ["accepted/a.hs", "accepted/long.py", "accepted/old.py"]);
  assert.match(skipped.map(({ problem }) => problem).join("\n"), /a\.hs names no language.*\n.*256 KiB\n.*python2/);
});

test("the time limit is a multiple of the slowest solution, rounded up", async (t) => {
  // It counts its own CPU time, so a busy machine changes nothing. Each limit holds for 0.41 to 0.6 s.
  const slowly = (answer) => `#include <stdio.h>\n#include <time.h>\nint main() { while (clock() < 0.41 * CLOCKS_PER_SEC) {} puts("${answer}"); }\n`;
  const limitOf = async (problem, solutions, ...args) =>
    (await checkPackage(t, { ...yaml(problem), ...testData({ "secret/1": ["", 1] }), ...solutions }, ...args)).time_limit_ms;
  const slow = { "submissions/accepted/slow.c": slowly(1) };
  const slowAndWrong = { "submissions/accepted/a.c": '#include <stdio.h>\nint main() { puts("1"); }\n', "submissions/wrong_answer/slow.c": slowly(2) };
  const current = "problem_format_version: 2025-09\nlimits:\n  time_resolution: 0.7\n";
  assert.equal(await limitOf("", slow), 3000);
  assert.equal(await limitOf("", slowAndWrong), 1000);
  assert.equal(await limitOf(current, slowAndWrong), 1400);
  assert.equal(await limitOf(current, { ...slowAndWrong, "submissions/submissions.yaml": "wrong_answer: {use_for_time_limit: false}\n" }), 700);
  assert.equal(await limitOf(`${current}  time_multipliers: {ac_to_time_limit: 3.5}\n`, slow), 2100);
  assert.equal((await checkPackage(t, interactivePackage(), "--time-limit", 1.5)).time_limit_ms, 1500);
});
