#include "client/cli/sitting.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "client/cli/json_input.hpp"
#include "client/cli/outcome.hpp"

namespace parley::cli {
namespace {

bool is_file_name(const std::string& whole_case) { return !whole_case.starts_with('{'); }

protocol::CaseChoice choice_of(const PlayFlags& flags) {
  protocol::CaseChoice choice{.params = object_in_flag("--params", flags.params),
                              .seed = flags.seed,
                              .whole_case = flags.whole_case && is_file_name(*flags.whole_case)
                                                ? object_in_file(*flags.whole_case)
                                                : object_in_flag("--case", flags.whole_case),
                              .options = object_in_flag("--options", flags.options)};
  if (flags.adversary) choice.options["adversary"] = true;
  return choice;
}

// The server names the field and the rule; only the client knows where the user wrote them.
[[noreturn]] void rethrow_with_source(const sdk::Failure& failure, const PlayFlags& flags) {
  std::vector<std::string> sources;
  if (flags.whole_case) {
    sources.push_back(is_file_name(*flags.whole_case) ? *flags.whole_case : "--case");
  }
  if (flags.params) sources.emplace_back("--params");
  if (flags.options) sources.emplace_back("--options");
  if (flags.adversary) sources.emplace_back("--adversary");
  const bool about_input =
      failure.code() == protocol::code::bad_case || failure.code() == protocol::code::limit;
  if (!about_input || sources.empty()) throw sdk::Failure(failure);
  throw std::runtime_error(fmt::format("{}: {}", fmt::join(sources, " or "), failure.what()));
}

}  // namespace

int hold_sitting(const CommonFlags& common, const PlayFlags& flags,
                 const std::function<int(const Sitting&)>& play_and_tell) {
  const protocol::CaseChoice choice = choice_of(flags);
  Contestant contestant(common, flags.solution);
  const Venue venue(common);
  sdk::Client client = venue.connect();
  const protocol::Manifest task = venue.task(flags.task).manifest;
  if (const auto error = contestant.prepare(task)) return tell_compile_error(common, task, *error);
  try {
    return play_and_tell({common, flags, venue, task, choice, client, contestant});
  } catch (const sdk::Failure& failure) {
    rethrow_with_source(failure, flags);
  }
}

}  // namespace parley::cli
