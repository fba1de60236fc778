// Sees a program's tree to its end, and gives its account. The kernel drops the CPU time of a child
// whose parent ignores SIGCHLD, unless the child is traced: then its tracer sees it end first. So a
// keeper traces a tree even if it does nothing to it but let it go on.
#pragma once

#include <sys/ptrace.h>
#include <sys/types.h>

#include <initializer_list>

#include "server/sandbox/keeper/contract.hpp"

namespace parley::sandbox::keeper {

// The options for tracing all that a program starts.
inline constexpr long tree_tracing = PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE;

// What a keeper does to a tree. As it is, it leaves the tree alone until the end.
class Overseer {
 public:
  virtual ~Overseer() = default;

  virtual void on_stop(pid_t thread, int status);
  // Whether the tree must end now. It is asked at least once in `patience_ms`, unless that is -1.
  virtual bool objects() { return false; }
  virtual int patience_ms() const { return -1; }
  // It is called until none is left.
  virtual void kill_all();
};

// Adopts orphans from now on, and gives a descriptor of the signals that `tend` waits for. On one
// of `stopping` it ends the tree as if asked to.
int become_keeper(std::initializer_list<int> stopping);

// Waits until the program ends, its time is up, the overseer objects or the control socket is
// readable. Then it kills what is left.
Report tend(const Setup& setup, pid_t program, int signals, Overseer& overseer);

}  // namespace parley::sandbox::keeper
