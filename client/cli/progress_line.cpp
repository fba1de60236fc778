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
  if (::isatty(STDERR_FILENO) == 0) return;
  if (lost_points(progress.latest)) ++lost_points_;
  const std::string bar(progress.finished * bar_width / progress.total, '#');
  std::cerr << fmt::format("{}[{:<{}}] {}/{} cases{}", erase_line, bar, bar_width,
                           progress.finished, progress.total,
                           lost_points_ > 0 ? fmt::format(", {} lost points", lost_points_) : "");
  drawn_ = true;
}

}  // namespace parley::cli
