// One line on standard error that is redrawn as judging goes on, and erased afterwards. It prints
// nothing unless standard error is a terminal.
#pragma once

#include "client/sdk/client.hpp"
#include "client/sdk/submissions.hpp"

namespace parley::cli {

class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void show(const sdk::Progress& progress);
  void show(const sdk::Attempt& attempt);

 private:
  void draw(double share_done, const std::string& words);

  int lost_points_ = 0;
  bool drawn_ = false;
};

}  // namespace parley::cli
