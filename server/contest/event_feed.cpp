#include "server/contest/event_feed.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "server/contest/clics.hpp"
#include "server/contest/icpc.hpp"
#include "server/contest/scoring.hpp"
#include "server/contest/task_points.hpp"
#include "server/languages/language.hpp"
#include "server/store/uploads.hpp"

namespace parley::contest {
namespace {

// One attempt, as CLICS has it.
struct Submission {
  RankedAttempt ranked;
  Duration elapsed{};     // on its author's clock
  std::string_view type;  // of its judgement; empty while it is pending
  double score = 0;
  std::optional<double> cost;
};

// Of an attempt that is not pending. `score` is what it has alone.
std::string_view judgement_type_of(const RankedAttempt& ranked, double score) {
  const auto& points = ranked.whole ? ranked.whole : ranked.visible;
  // Remote play that a restart has cut off has no points.
  if (!points) return clics::judging_error;
  if (!is_charged(ranked)) {
    return points->verdict == protocol::Verdict::compile_error ? clics::compile_error
                                                               : clics::judging_error;
  }
  // Tools count the points only of a judgement that solves.
  if (score > 0 || is_solving(*points)) return clics::accepted;
  return is_rejection(*points) ? clics::rejection_for(points->verdict) : clics::judging_error;
}

Json language_json(std::string_view id, std::string_view name,
                   const std::vector<std::string>& extensions = {}) {
  Json endings = Json::array();
  for (const std::string& extension : extensions) endings.push_back(extension.substr(1));
  return {{"id", id}, {"name", name}, {"entry_point_required", false}, {"extensions", endings}};
}

// Its id may be no identifier yet.
Json language_of(Database& database, const store::Attempt& attempt) {
  const auto upload = store::find_upload(database, attempt.id);
  if (!upload) return language_json("remote-play", "Remote play");
  if (upload->files.empty()) return language_json("output-files", "Output files");
  const auto found = languages::language_of(upload->files);
  if (!found) return language_json("unknown", "Unknown");
  const languages::Language& language = **found;
  return language_json(language.id == "python" ? "python3" : language.id, language.title,
                       language.extensions);
}

// A to Z, then A2.
std::string column_label(std::size_t position) {
  constexpr std::size_t letters = 26;
  std::string label(1, static_cast<char>('A' + position % letters));
  if (position >= letters) label += std::to_string(position / letters + 1);
  return label;
}

class Feed {
 public:
  explicit Feed(const View& view)
      : view_(view),
        contest_(view.contest),
        filter_(decide(view, contest_).standings),
        rows_(standings_of(view.database, contest_, filter_)),
        is_pass_fail_(is_pass_fail(contest_.definition)) {
    collect_submissions();
    measure_contest();
    // Under ICPC rules, the standings do not wait for an attempt that came after its solve.
    is_final_ = standings_json(view).at("final").get<bool>() &&
                std::ranges::count(submissions_, std::string_view(), &Submission::type) == 0;
  }

  bool is_final() const { return is_final_; }

  std::string text() && {
    write_contest();
    for (const Json& type : clics::judgement_types()) write("judgement-types", type);
    write_problems();
    write_teams();
    write_submissions();
    write_awards();
    write_state();
    return std::move(text_);
  }

 private:
  void collect_submissions() {
    std::map<std::string, Time> starts;  // by username
    for (const StandingsRow& row : rows_)
      starts[row.account.username] = clock_start(contest_, row.account);
    auto attempts = store::ranked_attempts(view_.database, contest_.definition.id);
    for (RankedAttempt& ranked : std::views::reverse(attempts)) {
      const auto start = starts.find(ranked.attempt.user);
      if (start == starts.end() || contest_.find_task(ranked.attempt.task) == nullptr) continue;
      const Duration elapsed = std::max(Duration(), counts_from(ranked) - start->second);
      submissions_.push_back({.ranked = std::move(ranked), .elapsed = elapsed});
    }
    std::ranges::stable_sort(submissions_, {}, &Submission::elapsed);
    std::map<std::pair<std::string, std::string>, std::vector<RankedAttempt>> by_cell;
    for (Submission& submission : submissions_) {
      const store::Attempt& attempt = submission.ranked.attempt;
      std::vector<RankedAttempt>& so_far = by_cell[{attempt.user, attempt.task}];
      so_far.insert(so_far.begin(), submission.ranked);
      judge(submission, so_far);
    }
  }

  // `newest_first` begins with its own attempt.
  void judge(Submission& submission, std::span<const RankedAttempt> newest_first) const {
    const Definition& definition = contest_.definition;
    const Cell alone = cell_of(definition, newest_first.first(1), filter_);
    if (alone.pending > 0) {
      // Nobody is asked to rejudge one that came after its solve.
      if (alone.failed > 0 && cell_of(definition, newest_first.subspan(1), filter_).solved_at)
        submission.type = clics::judging_error;
      return;
    }
    submission.type = judgement_type_of(submission.ranked, alone.score);
    if (submission.type != clics::accepted) return;
    // Tools take the best single judgement, and add up no subtasks.
    const bool adds_up =
        scoring_of(definition, submission.ranked.attempt.task).name == "best_subtask";
    const double score = adds_up ? cell_of(definition, newest_first, filter_).score : alone.score;
    submission.score = std::max(0.0, score);
    submission.cost = alone.cost;
  }

  // Tools have one clock for all, and drop what comes at or after its end.
  void measure_contest() {
    const auto length_for = [this](const accounts::Viewer& viewer) {
      return contest_.is_homework() ? contest_.full_length(viewer) : contest_.length(viewer);
    };
    duration_ = length_for({});
    for (const StandingsRow& row : rows_) duration_ = std::max(duration_, length_for(row.account));
    if (!submissions_.empty())
      duration_ = std::max(duration_, submissions_.back().elapsed + Duration(1));
    const auto shared = contest_.window();
    if (!shared) return;
    start_ = shared->start;
    const auto freeze = contest_.freeze_time();
    // Homework freezes on a date, which is no one time on its students' clocks.
    const bool is_all_unseen =
        contest_.definition.hides_standings ||
        (freeze ? contest_.is_homework() : contest_.showing == Showing::hidden);
    if (is_all_unseen) {
      frozen_after_ = Duration();
    } else if (freeze && *freeze < shared->start + duration_) {
      frozen_after_ = std::max(Duration(), *freeze - shared->start);
    }
  }

  // On the shared clock, so that an event's two times agree.
  Json time_after(Duration elapsed) const {
    return start_ ? Json(base::iso_time(*start_ + elapsed)) : Json();
  }

  void write(std::string_view type, const Json& data) {
    const bool is_single = type == "contest" || type == "state";
    const Json id = is_single ? Json() : data.at("id");
    text_ += protocol::dump({{"type", type}, {"id", id}, {"data", data}}) + '\n';
  }

  void write_contest() {
    const Definition& definition = contest_.definition;
    Json json = {{"id", clics::identifiers_of({definition.id}).at(definition.id)},
                 {"name", definition.title},
                 {"start_time", time_after({})},
                 {"duration", clics::relative_time(duration_)},
                 {"scoreboard_type", is_pass_fail_ ? "pass-fail" : "score"}};
    if (frozen_after_)
      json["scoreboard_freeze_duration"] = clics::relative_time(duration_ - *frozen_after_);
    if (is_pass_fail_) json["penalty_time"] = clics::relative_time(definition.penalty);
    write("contest", json);
  }

  // Where a score has no bound, or a package has changed, the best so far.
  double max_score_at(std::size_t position, const task::Task* task) const {
    double most = task != nullptr ? full_points_of(*task).value_or(0) : 0;
    for (const StandingsRow& row : rows_) most = std::max(most, row.cells.at(position).score);
    return most;
  }

  void write_problems() {
    const std::vector<ContestTask>& tasks = contest_.definition.tasks;
    std::set<std::string> names;
    for (const ContestTask& entry : tasks) names.insert(entry.id);
    problem_ids_ = clics::identifiers_of(names);
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      const task::Task* task = view_.catalog.find(tasks[i].id).value_or(nullptr);
      Json json = {{"id", problem_ids_.at(tasks[i].id)},
                   {"label", column_label(i)},
                   {"name", tasks[i].id},
                   {"ordinal", i},
                   {"test_data_count", 0}};
      if (!is_pass_fail_) json["max_score"] = protocol::score_json(max_score_at(i, task));
      if (task != nullptr) {
        const protocol::Limits& limits = task->manifest().limits;
        base::Random random(base::practice_key, "places");
        json.update({{"name", task->manifest().title},
                     {"test_data_count", task->make_suite(random).size()},
                     {"time_limit", std::chrono::duration<double>(limits.cpu_time).count()},
                     {"memory_limit", limits.memory_mib},
                     {"output_limit", task->spec().output_mib},
                     {"code_limit", base::max_source_bytes >> 10U}});
      }
      write("problems", json);
    }
  }

  void write_teams() {
    std::map<std::string, const accounts::Account*> by_username;
    std::set<std::string> usernames;
    std::set<std::string> groups;
    for (const StandingsRow& row : rows_) {
      by_username[row.account.username] = &row.account;
      usernames.insert(row.account.username);
      groups.insert(row.account.groups.begin(), row.account.groups.end());
    }
    team_ids_ = clics::identifiers_of(usernames);
    const clics::Identifiers group_ids = clics::identifiers_of(groups);
    for (const auto& [name, id] : group_ids) write("groups", {{"id", id}, {"name", name}});
    for (const auto& [username, account] : by_username) {
      Json own_groups = Json::array();
      for (const std::string& group : account->groups) own_groups.push_back(group_ids.at(group));
      write("teams", {{"id", team_ids_.at(username)},
                      {"label", username},
                      {"name", account->label},
                      {"group_ids", own_groups}});
    }
  }

  // Gives the id of each submission's.
  std::vector<std::string> write_languages() {
    std::vector<std::string> used;
    std::map<std::string, Json> by_name;
    for (const Submission& submission : submissions_) {
      Json language = language_of(view_.database, submission.ranked.attempt);
      used.push_back(language.at("id").get<std::string>());
      by_name.try_emplace(used.back(), std::move(language));
    }
    const clics::Identifiers ids = clics::identifiers_of({used.begin(), used.end()});
    for (auto& [name, language] : by_name) {
      language["id"] = ids.at(name);
      write("languages", language);
    }
    for (std::string& name : used) name = ids.at(name);
    return used;
  }

  void write_submissions() {
    const std::vector<std::string> language_ids = write_languages();
    for (std::size_t i = 0; i < submissions_.size(); ++i) {
      const Submission& submission = submissions_[i];
      const store::Attempt& attempt = submission.ranked.attempt;
      const Json time = time_after(submission.elapsed);
      const std::string contest_time = clics::relative_time(submission.elapsed);
      write("submissions", {{"id", attempt.id},
                            {"language_id", language_ids[i]},
                            {"problem_id", problem_ids_.at(attempt.task)},
                            {"team_id", team_ids_.at(attempt.user)},
                            {"time", time},
                            {"contest_time", contest_time},
                            {"entry_point", nullptr},
                            {"files", Json::array()}});
      if (submission.type.empty()) continue;
      Json judgement = {{"id", attempt.id},
                        {"submission_id", attempt.id},
                        {"judgement_type_id", submission.type},
                        {"start_time", time},
                        {"start_contest_time", contest_time},
                        {"end_time", time},
                        {"end_contest_time", contest_time}};
      if (!is_pass_fail_) judgement["score"] = protocol::score_json(submission.score);
      if (submission.cost) judgement["cost"] = protocol::score_json(*submission.cost);
      write("judgements", judgement);
    }
  }

  // Given none, the resolver hands out twelve medals, by its own tie-breaks.
  void write_awards() {
    if (!is_final()) return;
    const auto award = [this](const std::string& id, const std::string& citation, auto is_due) {
      Json teams = Json::array();
      for (const StandingsRow& row : rows_) {
        if (is_due(row)) teams.push_back(team_ids_.at(row.account.username));
      }
      write("awards", {{"id", id}, {"citation", citation}, {"team_ids", teams}});
    };
    award("winner", "Winner",
          [](const StandingsRow& row) { return row.rank == 1 && row.score > 0; });
    if (!is_pass_fail_) return;
    std::set<std::string> names;
    for (const auto& [task, id] : problem_ids_) names.insert("first-to-solve-" + id);
    const clics::Identifiers ids = clics::identifiers_of(names);
    const std::vector<ContestTask>& tasks = contest_.definition.tasks;
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      award(ids.at("first-to-solve-" + problem_ids_.at(tasks[i].id)),
            "First to solve " + column_label(i),
            [i](const StandingsRow& row) { return row.cells.at(i).is_first; });
    }
  }

  // It is never thawed, so the resolver can be run after a reveal too.
  void write_state() {
    const auto once_past = [this](Duration elapsed) {
      return start_ && *start_ + elapsed <= view_.now ? time_after(elapsed) : Json();
    };
    const auto end = contest_.last_end();
    Json json = {{"started", once_past({})},
                 {"ended", end && *end <= view_.now ? time_after(duration_) : Json()},
                 {"finalized", nullptr},
                 {"end_of_updates", nullptr}};
    if (frozen_after_) json.update({{"frozen", once_past(*frozen_after_)}, {"thawed", nullptr}});
    if (start_ && is_final())
      json["finalized"] = time_after(std::max(view_.now - *start_, duration_ + Duration(1)));
    write("state", json);
  }

  const View& view_;
  const Contest& contest_;
  StandingsFilter filter_;
  std::vector<StandingsRow> rows_;
  bool is_pass_fail_;
  bool is_final_ = false;
  std::vector<Submission> submissions_;  // in order of `elapsed`
  std::optional<Time> start_;
  Duration duration_{};
  std::optional<Duration> frozen_after_;
  clics::Identifiers problem_ids_;
  clics::Identifiers team_ids_;
  std::string text_;
};

}  // namespace

std::string event_feed(const View& view) { return Feed(view).text(); }

bool is_feed_final(const View& view) { return Feed(view).is_final(); }

}  // namespace parley::contest
