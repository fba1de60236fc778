// A KeeperPool has the keepers that confine one program after another, each with a scratch folder
// that no earlier program has touched. Any thread may use it. It must outlive what it has started.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "server/sandbox/keeper/request.hpp"
#include "server/sandbox/process.hpp"

namespace parley::sandbox {

class KeeperPool {
 public:
  // Gets a scratch folder, and may fill it only if it says that it `fills_scratch_folder`.
  using MakeRequest = std::function<keeper::Request(const std::filesystem::path& scratch_folder)>;

  // `folder` has no link in its path. `environment` is where commands are looked for.
  KeeperPool(std::filesystem::path folder, std::vector<std::string> environment);
  ~KeeperPool();

  std::unique_ptr<Keeper> hand_over(const MakeRequest& make_request, bool fills_scratch_folder,
                                    const std::vector<int>& descriptors);

 private:
  struct Member;
  class Loan;

  std::unique_ptr<Member> take();
  void give_back(std::unique_ptr<Member> member);

  std::filesystem::path folder_;
  std::vector<std::string> environment_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Member>> idle_;
};

}  // namespace parley::sandbox
