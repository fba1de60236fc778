#include <utility>

#include "client/cli/case_choice.hpp"
#include "client/cli/outcome.hpp"
#include "client/cli/progress_line.hpp"

namespace parley::cli {
namespace {

using protocol::Manifest;
using protocol::Report;

Report play_chosen(Contestant& contestant, sdk::Client& client, const Manifest& task,
                   const PlayFlags& flags, protocol::CaseChoice choice) {
  const bool is_one_case = flags.whole_case || flags.params;
  if (!is_one_case && !flags.solution.by_hand) {
    ProgressLine line;
    return contestant.play_suite(
        client, {.seed = choice.seed,
                 .options = choice.options,
                 .on_progress = [&](const sdk::Progress& now) { line.show(now); }});
  }
  // Small enough to type, and not so small that there is nothing to do.
  if (!is_one_case && !task.ladder.empty()) choice.params = task.ladder[task.ladder.size() / 4];
  return report_of(task, choice.seed.value_or(""), {contestant.play_case(client, choice)});
}

}  // namespace

int play(const CommonFlags& common, const PlayFlags& flags) {
  protocol::CaseChoice choice = choice_of(flags);
  Contestant contestant(common, flags.solution);
  const Venue venue(common);
  sdk::Client client = venue.connect();
  const Manifest task = venue.task(flags.task).manifest;
  if (const auto error = contestant.prepare(task)) return tell_compile_error(common, task, *error);

  Report report;
  try {
    report = play_chosen(contestant, client, task, flags, std::move(choice));
  } catch (const sdk::Failure& failure) {
    rethrow_with_source(failure, flags);
  }
  const PlayNotes& notes = contestant.notes();
  const Diagnosis diagnosis =
      diagnose(common, flags, task, record_of_first_loss(venue, report, notes), notes);
  return tell(common, report, notes, describe(report, task, diagnosis),
              json_of(report, diagnosis, notes));
}

}  // namespace parley::cli
