// submissions/: a package's filed solutions, and what its folders, submissions.yaml and their own
// comments demand of each.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <string_view>

#include "server/base/random.hpp"
#include "server/formats/kattis/programs.hpp"
#include "server/formats/yaml.hpp"

namespace parley::kattis {
namespace {

namespace fs = std::filesystem;
using protocol::Verdict;
using task::Demand;
using task::matches_pattern;
using Verdicts = std::vector<Verdict>;

constexpr std::ptrdiff_t max_pattern_braces = 4;
constexpr Verdict ac = Verdict::accepted;
constexpr Verdict wa = Verdict::wrong_answer;
constexpr Verdict tle = Verdict::time_limit;
constexpr Verdict rte = Verdict::runtime_error;

// What a solution in this folder may get on the whole.
Verdicts verdicts_of_folder(const std::string& folder) {
  static const std::map<std::string, Verdicts> verdicts = {
      {"accepted", {ac}},
      {"partially_accepted", {Verdict::partial}},
      {"wrong_answer", {wa}},
      {"time_limit_exceeded", {tle}},
      {"run_time_error", {rte}},
      {"runtime_error", {rte}},
      {"run_time_exception", {rte}},
      {"brute_force", {rte, tle}},
      {"rejected", {wa, rte, tle}},
      {"compile_error", {Verdict::compile_error}},
      {"judge_error", {Verdict::judge_error}}};
  return verdicts.contains(folder) ? verdicts.at(folder) : Verdicts();
}

// DOMjudge's `@EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER` replaces what the folder says.
Words folders_in_comment(const std::vector<base::SourceFile>& files) {
  static const std::map<std::string, std::string> folders = {
      {"CORRECT", "accepted"},
      {"ACCEPTED", "accepted"},
      {"WRONG-ANSWER", "wrong_answer"},
      {"WRONG_ANSWER", "wrong_answer"},
      {"NO-OUTPUT", "wrong_answer"},
      {"OUTPUT-LIMIT", "wrong_answer"},
      {"TIMELIMIT", "time_limit_exceeded"},
      {"TIME_LIMIT_EXCEEDED", "time_limit_exceeded"},
      {"RUN-ERROR", "run_time_error"},
      {"RUN_TIME_ERROR", "run_time_error"},
      {"COMPILER-ERROR", "compile_error"}};
  Words found;
  for (const base::SourceFile& file : files) {
    const std::size_t at = file.text.find("@EXPECTED_RESULTS@:");
    if (at == std::string::npos) continue;
    const std::string line = file.text.substr(at, file.text.find('\n', at) - at);
    for (const auto& [word, folder] : folders) {
      if (line.find(word) != std::string::npos) found.push_back(folder);
    }
  }
  return found;
}

const Words& patterns_in(const YamlMap& map) {
  for (const std::string& key : map.keys()) {
    if (std::ranges::count(key, '{') > max_pattern_braces)
      map.fail(key, fmt::format("may have {} pairs of braces", max_pattern_braces));
  }
  return map.keys();
}

// Case by case, where submissions.yaml has rules for it.
Demand usual_demand(const std::string& folder) {
  if (folder == "accepted") return {.permitted = {ac}};
  if (folder == "rejected") return {.required = {rte, tle, wa}};
  if (folder == "wrong_answer") return {.permitted = {ac, wa}, .required = {wa}};
  if (folder == "time_limit_exceeded") return {.permitted = {ac, tle}, .required = {tle}};
  if (folder == "run_time_error") return {.permitted = {ac, rte}, .required = {rte}};
  if (folder == "brute_force") return {.permitted = {ac, rte, tle}, .required = {rte, tle}};
  return {};
}

void read_verdicts(const task::TaskSpec& spec, YamlMap& map, const char* key, Verdicts& verdicts) {
  const auto codes = map.words(key);
  if (!codes) return;
  verdicts.clear();
  for (const std::string& code : *codes) {
    const auto named = std::ranges::find_if(
        spec.verdict_names, [&](const auto& entry) { return entry.second == code; });
    if (named == spec.verdict_names.end() || named->first == Verdict::judge_error)
      map.fail(key, "may list AC, WA, TLE and RTE, not " + code);
    verdicts.push_back(named->first);
  }
}

// A score is a group's own, not that of the groups within it. That of `secret` is the whole.
Words groups_named_by(const task::TaskSpec& spec, const std::string& pattern) {
  const auto is_named = [&](const std::string& name) {
    return std::ranges::count(name, '/') == std::ranges::count(pattern, '/') &&
           matches_pattern(pattern, name);
  };
  Words groups;
  if (pattern.empty() || is_named("secret")) groups.emplace_back();
  for (std::size_t i = 0; i < spec.manifest.groups.size(); ++i) {
    const std::string& name = spec.scheme.shown_groups[i];
    if (!name.empty() && name != "secret" && is_named(name))
      groups.push_back(spec.manifest.groups[i].name);
  }
  return groups;
}

// Says whether the map demands anything.
bool read_demand(const task::TaskSpec& spec, YamlMap& map, Demand& demand) {
  read_verdicts(spec, map, "permitted", demand.permitted);
  read_verdicts(spec, map, "required", demand.required);
  demand.message = map.text("message").value_or("");
  if (const auto score = map.words("score")) {
    const bool is_range = score->size() == 1 || score->size() == 2;
    const auto least = is_range ? task::number_in(score->front()) : std::nullopt;
    const auto most = is_range ? task::number_in(score->back()) : std::nullopt;
    if (!least || !most) map.fail("score", "must be a number, or a list of two");
    demand.score = {*least, *most};
    demand.scored_groups = groups_named_by(spec, demand.cases);
  }
  return map.has("permitted") || map.has("required") || map.has("message") || map.has("score");
}

bool must_be_fast(const Demand& demand) {
  return !demand.permitted.empty() && std::ranges::count(demand.permitted, tle) == 0;
}

// Whether the time limit must leave room for a solution. Empty if `permitted` decides that.
std::optional<bool> read_time_limit_use(YamlMap& map) {
  const std::string key = "use_for_time_limit";
  const auto word = map.text(key);
  if (!word || word == "upper") return std::nullopt;
  if (word == "lower") return true;
  const std::optional<bool> is_used = map.true_or_false(key);
  if (!is_used) map.fail(key, "must be true, false, lower or upper, not " + *word);
  return *is_used ? std::nullopt : is_used;
}

struct Rule {
  std::string pattern;
  Demand whole;
  std::vector<Demand> parts;
  bool demands_whole = false;
  std::string language;
  std::optional<bool> is_timed;
  Words timed_cases;
};

Rule read_rule(Package& package, const std::string& pattern, YamlMap map) {
  Rule rule{.pattern = pattern,
            .whole = usual_demand(pattern),
            .language = map.text("language").value_or(""),
            .is_timed = read_time_limit_use(map)};
  rule.demands_whole = read_demand(package.spec, map, rule.whole);
  map.pass_over({"authors", "model_solution"});
  for (const std::string& key : patterns_in(map)) {
    const auto is_named = [&](const task::Case& item) { return matches_pattern(key, item.name); };
    if (!map.is_map(key) || std::ranges::none_of(package.spec.cases, is_named)) continue;
    YamlMap inner = map.map(key);
    Demand part{.cases = key};
    if (read_demand(package.spec, inner, part)) rule.parts.push_back(part);
    if (read_time_limit_use(inner).value_or(must_be_fast(part) && rule.is_timed.value_or(true)))
      rule.timed_cases.push_back(key);
    inner.note_unknown_keys(package.notes);
  }
  map.note_unknown_keys(package.notes);
  return rule;
}

// `code` is that of its language, if submissions.yaml gives it.
std::optional<std::string> why_unfit(const std::string& name,
                                     const std::vector<base::SourceFile>& files, std::string code) {
  const auto language = languages::language_of(files);
  if (!language) return language.error().message;
  for (const base::SourceFile& file : files) {
    const std::string_view line = std::string_view(file.text).substr(0, file.text.find('\n'));
    if (line.starts_with("#!") && line.find("python2") != std::string_view::npos) code = "python2";
  }
  if (!code.empty() && code != code_of(**language))
    return fmt::format("{} is in {}, which is not one of the languages", name, code);
  if (const auto checked = base::check_sources(files); !checked)
    return fmt::format("{}: {}", name, checked.error().message);
  return std::nullopt;
}

// Gives the code of its language, if a rule says it.
std::string apply_rules(const Package& package, const std::vector<Rule>& rules,
                        const std::string& folder, task::FiledSolution& solution) {
  std::vector<Demand>& demands = solution.demands;
  Demand of_folder = usual_demand(folder);
  std::string language;
  bool is_ruled = false;
  std::optional<bool> is_timed;
  for (const Rule& rule : rules) {
    if (!matches_pattern(rule.pattern, solution.program.path)) continue;
    if (rule.pattern == folder) {
      of_folder = rule.whole;
    } else if (rule.demands_whole) {
      demands.push_back(rule.whole);
    }
    demands.insert(demands.end(), rule.parts.begin(), rule.parts.end());
    is_ruled = is_ruled || rule.demands_whole || !rule.parts.empty();
    if (!rule.language.empty()) language = rule.language;
    if (rule.is_timed) is_timed = rule.is_timed;
    if (!package.is_legacy)
      std::ranges::copy(rule.timed_cases, std::back_inserter(solution.timed_cases));
  }
  demands.push_back(of_folder);
  const bool is_fast = std::ranges::any_of(
      demands, [](const Demand& demand) { return demand.cases.empty() && must_be_fast(demand); });
  solution.is_timed = is_timed.value_or(package.is_legacy ? folder == "accepted" : is_fast);
  if (solution.is_timed) solution.timed_cases.clear();
  if (!is_ruled) demands.clear();
  return language;
}

struct Submission {
  std::string folder;
  std::string name;
  std::vector<base::SourceFile> files;

  std::string path() const { return folder + '/' + name; }
};

bool has_source(const Submission& submission) {
  return std::ranges::any_of(submission.files, [](const base::SourceFile& file) {
    return languages::language_of_file(file.name) != nullptr;
  });
}

task::FiledSolution solution_of(const Package& package, const std::vector<Rule>& rules,
                                const Submission& submission) {
  const bool is_of_answers = package.takes_answers && !has_source(submission);
  task::FiledSolution solution{
      {submission.path(),
       add_blobs(package,
                 is_of_answers ? answers_among(package, submission.files) : submission.files)}};
  const std::string language = apply_rules(package, rules, submission.folder, solution);
  if (!is_of_answers) {
    solution.why_unfit = why_unfit(submission.name, submission.files, language);
  } else {
    solution.is_timed = false;
    solution.timed_cases.clear();
    if (solution.program.files.empty()) {
      solution.why_unfit =
          fmt::format("{} has no answer; name each as its case is named, such as 1.ans for 1.in",
                      submission.path());
    }
  }
  Words folders = folders_in_comment(submission.files);
  if (has(folders, "time_limit_exceeded")) solution.is_timed = false;
  if (folders.empty()) folders = {submission.folder};
  for (const std::string& folder : folders)
    std::ranges::copy(verdicts_of_folder(folder), std::back_inserter(solution.verdicts));
  solution.expected =
      solution.demands.empty() ? fmt::format("{}", fmt::join(folders, "|")) : "submissions.yaml";
  return solution;
}

// One that is wrong may give up at once, so it is no measure by itself.
bool can_set_time_limit(const task::FiledSolution& solution) {
  const std::string& path = solution.program.path;
  const bool is_wrong = path.starts_with("wrong_answer/") || path.starts_with("run_time_error/");
  return !solution.why_unfit && (solution.is_timed ? !is_wrong : !solution.timed_cases.empty());
}

// They go by the names and sizes of the cases, where a hash would go by their bytes.
Words earlier_keys_of(const Package& package, const std::vector<Submission>& submissions) {
  std::string text =
      fmt::format("{} {}", package.timing.multiplier, package.timing.resolution.count());
  for (const Submission& submission : submissions) {
    for (const base::SourceFile& file : submission.files)
      text += "submissions/" + submission.path() + file.text;
  }
  for (const task::Case& item : package.spec.cases) {
    text +=
        fmt::format("{} {}", item.name, fs::file_size(package.root / "data" / (item.name + ".in")));
  }
  text += base::read_file(package.root / "submissions/submissions.yaml", 1 << 20).value_or("");
  base::Random digest(base::practice_key, text);
  const int one = digest.between(0, INT32_MAX);
  const int other = digest.between(0, INT32_MAX);
  // Their order was the compiler's choice.
  return {fmt::format("{}-{:x}{:x}", package.id, one, other),
          fmt::format("{}-{:x}{:x}", package.id, other, one)};
}

std::vector<Submission> read_submissions(Package& package) {
  std::vector<Submission> submissions;
  for (const fs::path& folder : entries_of(package.root / "submissions")) {
    if (!fs::is_directory(folder) && folder.filename() != "submissions.yaml")
      package.notes.push_back(name_in(package, folder) + " is not used");
    for (const fs::path& entry : entries_of(folder))
      submissions.push_back({folder.filename(), entry.filename(), read_program(package, entry)});
  }
  return submissions;
}

}  // namespace

void read_solutions(Package& package) {
  task::TaskSpec& spec = package.spec;
  spec.verdict_names = {
      {ac, "AC"}, {wa, "WA"}, {tle, "TLE"}, {rte, "RTE"}, {Verdict::judge_error, "JE"}};
  const std::vector<Submission> submissions = read_submissions(package);
  YamlMap file(package, package.root / "submissions/submissions.yaml");
  std::vector<Rule> rules;
  for (const std::string& pattern : patterns_in(file)) {
    const auto is_named = [&](const Submission& one) {
      return matches_pattern(pattern, one.path());
    };
    if (std::ranges::any_of(submissions, is_named))
      rules.push_back(read_rule(package, pattern, file.map(pattern)));
  }
  file.note_unknown_keys(package.notes);
  for (const Submission& submission : submissions)
    spec.solutions.push_back(solution_of(package, rules, submission));
  package.has_filed_program = std::ranges::any_of(submissions, has_source);
  if (package.takes_answers && !package.has_filed_program && !package.time_limit)
    package.time_limit = package.timing.resolution;
  if (package.time_limit) return;
  package.timing.earlier_keys = earlier_keys_of(package, submissions);
  if (std::ranges::none_of(spec.solutions, can_set_time_limit)) {
    package.timing.obstacle =
        "submissions/accepted: the time limit follows from the solutions here, and there is none "
        "in a language that can be judged; set a time_limit";
  }
}

}  // namespace parley::kattis
