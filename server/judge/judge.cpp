#include "server/judge/judge.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <deque>

#include "runner/play.hpp"
#include "server/game/local_referee.hpp"
#include "server/game/practice.hpp"

namespace parley::judge {
namespace {

namespace fs = std::filesystem;
using protocol::Verdict;

constexpr std::uintmax_t min_free_bytes = std::uintmax_t{32} << 20U;

fs::path emptied(const fs::path& folder) {
  fs::remove_all(folder);
  fs::create_directories(folder);
  fs::permissions(folder, fs::perms::owner_all);
  return fs::absolute(folder);
}

// Plays the cases of one group role by role: every first player, then every second. One case after
// another, a first player could tell its partner something by the moment at which it returns.
class GroupPlay {
 public:
  GroupPlay(const game::Task& task, const Job& job, std::span<const JobCase> cases) : task_(task) {
    const auto& groups = task.manifest().groups;
    const auto& place = cases.front().place;
    stops_at_failure_ =
        place && std::ranges::find(groups, place->group, &protocol::Group::name)->scoring ==
                     protocol::Scoring::all_or_nothing;
    for (const JobCase& item : cases) {
      plays_.push_back(
          {game::LocalReferee(task, game::match_for(task, {item.whole_case}, job.options),
                              job.options),
           item.place});
    }
  }

  void play(const runner::Program& program, const Sandbox& sandbox,
            const std::function<void()>& before_run) {
    while (std::ranges::any_of(plays_, [](Play& play) { return !play.referee.has_ended(); })) {
      for (std::size_t i = 0; i < plays_.size(); ++i) {
        Play& play = plays_[i];
        const auto invocation = play.referee.next_invocation();
        if (!invocation) continue;
        before_run();
        runner::play_role(program, task_.manifest(), *invocation, play.referee, sandbox, play.log);
        if (stops_at_failure_ && play.has_failed()) {
          while (plays_.size() > i + 1) plays_.pop_back();
        }
      }
    }
  }

  void add_records_to(std::vector<game::SessionRecord>& records) const {
    for (const Play& play : plays_) {
      game::SessionRecord& record = records.emplace_back(play.referee.record());
      if (record.result.verdict == Verdict::judge_error) {
        throw std::runtime_error(record.result.message);
      }
      const runner::Usage& usage = play.log.usage;
      record.result.id = game::fresh_id();
      record.result.trust = protocol::Trust::isolated;
      record.result.place = play.place;
      record.result.cost = {
          static_cast<int>(std::chrono::ceil<game::Duration>(usage.cpu_time).count()),
          static_cast<int>(usage.peak_memory_kib)};
      record.debug_output = play.log.debug_output;
    }
  }

 private:
  struct Play {
    game::LocalReferee referee;
    std::optional<protocol::Place> place;
    runner::RunLog log;

    bool has_failed() {
      return referee.has_ended() && referee.record().result.verdict != Verdict::accepted;
    }
  };

  const game::Task& task_;
  bool stops_at_failure_ = false;
  std::deque<Play> plays_;
};

std::span<const JobCase> first_group(std::span<const JobCase> cases) {
  const auto end = std::ranges::find_if(cases.subspan(1), [&](const JobCase& item) {
    return !item.place || item.place->group != cases.front().place->group;
  });
  return {cases.begin(), end};
}

}  // namespace

Judge::Judge(const game::Catalog& catalog, const fs::path& folder, SandboxSettings settings)
    : catalog_(catalog), folder_(emptied(folder)), sandbox_(folder_, std::move(settings)) {}

Judge::~Judge() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void Judge::precompile_for(const std::vector<runner::SourceFile>& files) {
  const auto language = runner::language_of(files);
  if (!language || (*language)->precompile == nullptr) return;
  const auto includes_it = [&](const runner::SourceFile& file) {
    return file.text.find((*language)->slow_header) != std::string::npos;
  };
  if (std::ranges::none_of(files, includes_it)) return;
  std::call_once(precompiled_, [&] {
    const runner::TemporaryFolder work(folder_);
    const runner::Recipe recipe = (*language)->precompile();
    const auto ending = compile(**language, recipe, sandbox_, work.path());
    if (!ending || !ending->is_clean()) {
      return spdlog::warn("cannot precompile {}, so compiling is slower: {}",
                          (*language)->slow_header,
                          ending ? ending->debug_output : ending.error().message);
    }
    for (const runner::SourceFile& source : recipe.files) fs::remove(work.path() / source.name);
    for (const auto& made : fs::directory_iterator(work.path())) {
      fs::rename(made, sandbox_.precompiled_folder() / made.path().filename());
    }
  });
}

JobResult Judge::judge(const Job& job, const OnProgress& on_progress) {
  const auto found = catalog_.find(job.task);
  if (!found || (*found)->manifest().version != job.task_version) {
    throw std::runtime_error(
        fmt::format("there is no version {} of {}", job.task_version, job.task));
  }
  const game::Task& task = **found;
  on_progress(0);
  std::optional<Build> build = shelf_.take(job.build_name);
  if (!build) {
    precompile_for(job.files);
    auto work = std::make_unique<runner::TemporaryFolder>(folder_);
    const auto built = runner::build(task.manifest(), job.files, job.style, sandbox_, work->path());
    if (!built) throw std::runtime_error(built.error().message);
    if (const auto* error = std::get_if<runner::CompileError>(&*built)) {
      if (fs::space(folder_).available < min_free_bytes)
        throw std::runtime_error("the disk is full");
      return {error->message, error->compiler_output};
    }
    build = Build{std::move(work), std::get<runner::Program>(*built)};
  }

  const runner::Program& program = build->program;
  JobResult result{.compiler_output = program.compiler_output};
  const std::size_t roles = task.manifest().roles.size();
  for (std::span<const JobCase> rest = job.cases; !rest.empty();) {
    const auto cases = first_group(rest);
    std::size_t runs = (job.cases.size() - rest.size()) * roles;
    GroupPlay group(task, job, cases);
    group.play(program, sandbox_, [&] {
      on_progress(static_cast<double>(runs++) / static_cast<double>(job.cases.size() * roles));
    });
    group.add_records_to(result.sessions);
    rest = rest.subspan(cases.size());
  }
  if (job.has_later_part) shelf_.put(job.build_name, std::move(*build));
  return result;
}

}  // namespace parley::judge
