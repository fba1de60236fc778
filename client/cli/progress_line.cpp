#include "client/cli/progress_line.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <iostream>

#include "client/cli/report_view.hpp"

namespace parley::cli {
namespace {

constexpr int bar_width = 24;
constexpr const char* erase_line = "\r\x1b[K";

}  // namespace

ProgressLine::~ProgressLine() {
  if (drawn_) std::cerr << erase_line;
}

void ProgressLine::show(const sdk::Progress& progress) {
  if (lost_points(progress.latest)) ++lost_points_;
  draw(static_cast<double>(progress.finished) / progress.total,
       fmt::format("{}/{} cases{}", progress.finished, progress.total,
                   lost_points_ > 0 ? fmt::format(", {} lost points", lost_points_) : ""));
}

void ProgressLine::show(const sdk::Attempt& attempt) {
  if (attempt.state == "queued")
    return draw(0, fmt::format("in the queue, {} ahead", attempt.ahead));
  if (attempt.state == "finishing") return draw(1, "the hidden cases are still to be judged");
  draw(attempt.progress, "judging");
}

void ProgressLine::draw(double share_done, const std::string& words) {
  if (::isatty(STDERR_FILENO) == 0) return;
  const std::string bar(static_cast<std::size_t>(share_done * bar_width), '#');
  std::cerr << fmt::format("{}[{:<{}}] {}", erase_line, bar, bar_width, words);
  drawn_ = true;
}

}  // namespace parley::cli
