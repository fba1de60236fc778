// A Process is a program under its keeper, with pipes to it. Nothing of its tree outlives this
// object, or the process that holds this object.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/base/files.hpp"
#include "server/sandbox/cgroup.hpp"
#include "server/sandbox/keeper/contract.hpp"
#include "server/sandbox/process_tree.hpp"

namespace parley::sandbox {

// The judge's end of a keeper that has been given a program.
class Keeper {
 public:
  virtual ~Keeper() = default;

  virtual pid_t pid() const = 0;
  // Readable once the whole tree is dead.
  virtual const base::Descriptor& control() const = 0;
  // Kills what is left, and waits until it is dead. Empty if the keeper itself failed.
  virtual std::optional<keeper::Report> finish() = 0;
};

// The program's ends of its pipes.
struct Streams {
  int input = -1;
  int output = -1;
  int debug = -1;
};

struct Spawn {
  // The keeper and its command, or whatever leads to them. The first word is a path.
  std::vector<std::string> command;
  // If set, it gives the program to a keeper that is running already, and has kept others.
  std::function<std::unique_ptr<Keeper>(const Spawn&, const Streams&)> hand_over;
  keeper::Setup setup;
  std::filesystem::path working_folder;                   // empty for the caller's
  std::unique_ptr<base::TemporaryFolder> scratch_folder;  // kept while it runs; may be null
  std::vector<std::string> environment;
  std::set<FileId> input_fifos;      // on which it may wait for the judge, beside the input pipe
  std::filesystem::path input_file;  // in place of the input pipe; may be empty
  // If set, the pipes get names in it, which are the numbers of the program's descriptors.
  std::unique_ptr<base::TemporaryFolder> pipe_folder;
  int levels_of_keepers = 1;
  std::vector<base::Descriptor> extra_descriptors;  // from keeper::first_extra_fd on
  std::unique_ptr<Cgroup> cgroup;                   // that the program joins; may be null
  // The last resort for a tree that breaks no limit and never ends, where no user can stop it.
  std::optional<std::chrono::milliseconds> max_wall_time;
};

// `descriptors` become the child's 0, 1, 2 and so on, and it gets no others.
pid_t start_process(const Spawn& spawn, const std::vector<int>& descriptors);

// Opening a named pipe to read waits for a writer, even after the last one has gone for good. This
// lets whoever waits so go on, to read what is left.
void release_readers(const std::filesystem::path& name);

class Process {
 public:
  explicit Process(Spawn spawn);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // None of these blocks. Writing to `input` never raises SIGPIPE; it is closed if the input is a
  // file.
  base::Descriptor& input() { return input_; }
  base::Descriptor& output() { return output_; }
  base::Descriptor& debug() { return debug_; }
  // Readable once the whole tree is dead.
  const base::Descriptor& control() const { return keeper_->control(); }

  Sample sample(std::int64_t memory_limit_kib);
  Usage first_process_usage() { return tree_->first_process_usage(); }
  // More exact than samples, but zero if there is no cgroup.
  Usage cgroup_usage() const { return cgroup_ ? cgroup_->usage() : Usage{}; }
  std::optional<std::chrono::milliseconds> max_wall_time() const { return max_wall_time_; }

  // Kills what is left, and waits until it is dead. Empty if the keeper itself failed.
  std::optional<keeper::Report> finish();

 private:
  std::unique_ptr<base::TemporaryFolder> pipe_folder_;
  std::unique_ptr<base::TemporaryFolder> scratch_folder_;
  std::filesystem::path input_name_;  // empty unless the input is a named pipe
  base::Descriptor input_;
  base::Descriptor unread_input_;  // the reading end, kept open so that the pipe cannot break
  base::Descriptor output_;
  base::Descriptor debug_;
  std::unique_ptr<Cgroup> cgroup_;
  std::optional<std::chrono::milliseconds> max_wall_time_;
  std::unique_ptr<Keeper> keeper_;
  bool is_finished_ = false;
  std::optional<ProcessTree> tree_;
};

}  // namespace parley::sandbox
