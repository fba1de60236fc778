// The types and checkers of olympiad tasks, but for communication.
#include "server/judge/answers.hpp"
#include "tests/unit/judge/case_test.hpp"

namespace parley::judge {
namespace {

class TaskTypesTest : public CaseTest {
 protected:
  std::string answer_by(const std::string& python) {
    const task::Task task(spec, blobs, nullptr);
    const task::Catalog catalog({&task});
    const base::TemporaryFolder folder;
    const Judge judge(catalog, folder.path() / "work", {});
    const ModelSolution model(task, {"sol/a.py", {{"a.py", blobs.add_text(python)}}},
                              judge.sandbox(), folder.path());
    base::write_file(folder.path() / "in", "5\n");
    model.write_answer(folder.path() / "in", folder.path() / "out");
    return base::read_file(folder.path() / "out", 100).value();
  }

  void take_outputs() {
    spec.type = "output_only";
    spec.cases[0].output_name = "output_0.txt";
  }

  std::string outcome_of_output(const std::string& text) {
    return outcome_of({{"output_0.txt", text}});
  }

  const std::string right = "accepted 10: the output is right";
};

TEST_F(TaskTypesTest, WhiteDiffMindsLinesAndLetterCaseButNotSpaces) {
  take_outputs();
  spec.checker = "white_diff";
  spec.cases[0].answer = blobs.add_text("a b\n\nc\n");
  for (const char* text : {"a b\n\nc", " a\t b \r\n \r\nc\r\n\r\n\n", "\uFEFFa b\n\nc\n"})
    EXPECT_EQ(outcome_of_output(text), right) << text;
  for (const char* text : {"a b\nc\n", "\na b\n\nc\n", "A b\n\nc\n", "a b\n\nc\nd", "ab\n\nc", ""})
    EXPECT_THAT(outcome_of_output(text), StartsWith("wrong_answer 0: line")) << text;
  EXPECT_EQ(outcome_of_output("a\nb\n\nc"),
            R"(wrong_answer 0: line 1: expected "b", but found the end of the line)");

  const std::string word(1U << 16U, 'x');
  spec.cases[0].answer = blobs.add_text(word + "y");
  EXPECT_EQ(outcome_of_output(word + "y\n"), right);
  EXPECT_THAT(outcome_of_output(word + " y"), StartsWith("wrong_answer"));
}

TEST_F(TaskTypesTest, ACmsCheckerPrintsAShareAndSpeaksFirstToTheAuthor) {
  take_outputs();
  use("cms", "checker", R"(read share words < $3; echo $share; echo $words >&2
    echo ADMIN_MESSAGE: $(cat $1 $2) >&2)");
  EXPECT_EQ(outcome_of_output("1.0 translate:success"), right);
  EXPECT_EQ(outcome_of_output("0.25 translate:partial"),
            "partial 2.5: the output is partly right (score 2.5)");
  EXPECT_THAT(outcome_of_output("nan"), StartsWith("judge_error"));
  const auto record = judged_files({{"output_0.txt", "0 Too long"}}).sessions.at(0);
  EXPECT_EQ(record.result.verdict, Verdict::wrong_answer);
  EXPECT_EQ(record.result.message, "Too long");
  EXPECT_EQ(record.result.team_message, "Too long");
  EXPECT_EQ(record.judge_message, "7 Seven");
  use("cms", "checker", "echo 1; exit 1");
  EXPECT_THAT(outcome_of_output(""), StartsWith("judge_error"));
}

TEST_F(TaskTypesTest, AnUploadedOutputGoesBeforeTheProgram) {
  add_case();
  add_case();
  spec.scheme.root.grading.stops_at_rejection = false;
  spec.cases[1].output_name = "output_1.txt";
  spec.cases[2].output_name = "output_2.txt";
  spec.cases[2].needs_output_file = true;
  const auto verdicts = [&](const Upload& files) {
    std::string all;
    for (const auto& record : judged_files(files).sessions) all += record.result.message + "; ";
    return all;
  };
  EXPECT_EQ(verdicts({{"a.py", "print('seven')"}}),
            "the output is right; the output is right; the upload has no output_2.txt; ");
  EXPECT_EQ(verdicts({{"output_2.txt", "seven"}}),
            "the upload has no program; the upload has no output_1.txt; the output is right; ");
  EXPECT_THAT(verdicts({{"output_1.txt", "six"}, {"a.py", "print('seven')"}}),
              StartsWith("the output is right; line 1: expected"));
}

TEST_F(TaskTypesTest, NamedFilesTakeThePlaceOfTheStreams) {
  spec.wiring = {.input_file = "input.txt", .output_file = "output.txt"};
  spec.output_mib = 20;
  EXPECT_EQ(outcome(R"(
print("debugging")
assert open("input.txt").read() == "7\n"
open("output.txt", "w").write("seven" + " " * (17 << 20)))"),
            right);
  EXPECT_EQ(outcome("print('seven')"),
            "wrong_answer 0: the program wrote no file output.txt; in this task it reads "
            "input.txt and writes output.txt");
  EXPECT_THAT(outcome("open('output.txt', 'w').write(' ' * (21 << 20))"),
              StartsWith("output_limit"));
  spec.cases[0].answer = blobs.add_text("");
  EXPECT_EQ(outcome("open('output.txt', 'w')"), right);
  EXPECT_EQ(answer_by("open('output.txt', 'w').write(open('input.txt').read())"), "5\n");
}

TEST_F(TaskTypesTest, ANamedFileStaysInTheWorkingFolder) {
  spec.wiring.output_file = "a/../../output.txt";
  EXPECT_THROW(judged(""), std::invalid_argument);
}

TEST_F(TaskTypesTest, ACasesFilesAndTheIncludedOnesAreInTheWorkingFolder) {
  spec.allows_file_writing = true;
  spec.cases[0].files = {{"a/b.txt", blobs.add_text("Se")}};
  spec.source_rules.included["python"] = {{"c.txt", blobs.add_text("ven")}};
  EXPECT_EQ(outcome("open('a/new', 'w')\nprint(open('a/b.txt').read() + open('c.txt').read())"),
            right);
}

TEST_F(TaskTypesTest, PyPyFindsTheFilesThatAreIncludedForPython) {
  spec.allows_file_writing = true;
  spec.source_rules.included["python"] = {{"c.txt", blobs.add_text("Seven")}};
  EXPECT_EQ(outcome_of({{"a.pypy", "print(open('c.txt').read())"}}), right);
}

TEST_F(TaskTypesTest, EachOfSeveralValidatorsMustAccept) {
  use("kattis", "checker", "read n; [ $n -gt 1 ] && exit 42; exit 43");
  use("kattis", "checker2", "read n; [ $n -lt 3 ] && exit 42; exit 43");
  EXPECT_THAT(outcome("print(1)"), StartsWith("wrong_answer"));
  EXPECT_THAT(outcome("print(2)"), StartsWith("accepted"));
  EXPECT_THAT(outcome("print(3)"), StartsWith("wrong_answer"));
}

TEST_F(TaskTypesTest, TheSecondOfTwoStepsKnowsOnlyWhatTheFirstWrote) {
  spec.type = "two_steps";
  const std::string steps = R"(
import sys
if sys.argv[1] == "0":
    open(sys.argv[2], "w").write(input() * 2)
else:
    print(open(sys.argv[2]).read() + sys.stdin.read()))";
  spec.cases[0].answer = blobs.add_text("77");
  EXPECT_EQ(outcome(steps), right);
  EXPECT_EQ(answer_by(steps), "55\n");
}

TEST_F(TaskTypesTest, AnInteractorIsFollowedByItsCheckerWhichMayGivePoints) {
  use("testlib", "interactor", "cat $1; read reply; echo $reply > $2");
  use("testlib", "checker", "echo points $(cat $2) >&2; exit 7");
  EXPECT_THAT(outcome("print(int(input()) + 1)"), StartsWith("partial 8:"));
  spec.points_are_percent = true;
  EXPECT_THAT(outcome("print(int(input()) * 10)"), StartsWith("partial 7:"));
  EXPECT_EQ(answer_by("print(int(input()) + 1)"), "6\n");
  EXPECT_THROW(answer_by("1 // 0"), task::BrokenPackage);
}

TEST_F(TaskTypesTest, OfTwoRunsTheCheckerGetsTheCasesInputAndTheLastOutput) {
  const std::string next = "print(int(input()) + 1)";
  spec.max_passes = 2;
  use("testlib", "checker", "echo $(cat $1 $2) >&2");
  EXPECT_EQ(outcome(next), "accepted 10: 7 9");
  use("testlib", "interactor", "cat $1; read reply; echo ${reply}0 > $2");
  EXPECT_EQ(outcome(next), "accepted 10: 7 810");
  EXPECT_EQ(answer_by(next), "610\n");
  spec.wiring.interactive_passes = 1;
  EXPECT_EQ(outcome(next), "accepted 10: 7 81");
}

}  // namespace
}  // namespace parley::judge
