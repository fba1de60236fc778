#include "server/sandbox/keeper/stopped_call.hpp"

#include <elf.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#include <array>
#include <bit>
#include <climits>
#include <cstring>

namespace parley::sandbox::keeper {
namespace {

using Register = unsigned long long;

// Code may keep values this far below its stack pointer.
constexpr std::size_t red_zone_bytes = 128;

void exchange_registers(decltype(PTRACE_GETREGSET) request, pid_t thread, Registers& registers) {
  iovec place{&registers, sizeof registers};
  ptrace(request, thread, NT_PRSTATUS, &place);
}

#if defined(__x86_64__)
Register& number_in(Registers& all) { return all.orig_rax; }
Register& result_in(Registers& all) { return all.rax; }
Register stack_in(const Registers& all) { return all.rsp; }
Register& argument_in(Registers& all, int position) {
  return *std::array{&all.rdi, &all.rsi, &all.rdx, &all.r10, &all.r8, &all.r9}.at(position);
}
void cancel_call(pid_t /*thread*/, Registers& all) { number_in(all) = ~Register{}; }
#elif defined(__aarch64__)
Register& number_in(Registers& all) { return all.regs[8]; }
Register& result_in(Registers& all) { return all.regs[0]; }
Register stack_in(const Registers& all) { return all.sp; }
Register& argument_in(Registers& all, int position) { return all.regs[position]; }
void cancel_call(pid_t thread, Registers& /*all*/) {
  int none = -1;
  iovec place{&none, sizeof none};
  ptrace(PTRACE_SETREGSET, thread, NT_ARM_SYSTEM_CALL, &place);
}
#else
Register unknown = 0;
Register& number_in(Registers& /*all*/) { return unknown; }
Register& result_in(Registers& /*all*/) { return unknown; }
Register stack_in(const Registers& /*all*/) { return unknown; }
Register& argument_in(Registers& /*all*/, int /*position*/) { return unknown; }
void cancel_call(pid_t /*thread*/, Registers& /*all*/) {}
#endif

bool copy(decltype(process_vm_readv)* how, pid_t thread, std::uint64_t address, void* bytes,
          std::size_t size) {
  const iovec ours{bytes, size};
  const iovec theirs{std::bit_cast<void*>(static_cast<std::uintptr_t>(address)), size};
  return how(thread, &ours, 1, &theirs, 1, 0) == static_cast<ssize_t>(size);
}

}  // namespace

StoppedCall::StoppedCall(pid_t thread) : thread_(thread) {
  exchange_registers(PTRACE_GETREGSET, thread, registers_);
  changed_ = registers_;
}

long StoppedCall::number() const {
  Registers all = registers_;
  return static_cast<int>(number_in(all));  // the kernel takes no more of it
}

std::uint64_t StoppedCall::argument(int position) const {
  Registers all = registers_;
  return argument_in(all, position);
}

std::optional<std::string> StoppedCall::read_path(int position) const {
  std::array<char, 256> block{};  // none of them spans two pages
  std::string path;
  while (path.size() < PATH_MAX) {
    const std::uint64_t address = argument(position) + path.size();
    const std::size_t size = block.size() - (address % block.size());
    if (!copy(process_vm_readv, thread_, address, block.data(), size)) break;
    const std::size_t length = strnlen(block.data(), size);
    path.append(block.data(), length);
    if (length < size) return path;
  }
  return std::nullopt;
}

bool StoppedCall::read(int position, void* bytes, std::size_t size) const {
  return copy(process_vm_readv, thread_, argument(position), bytes, size);
}

bool StoppedCall::write(int position, const void* bytes, std::size_t size) const {
  return copy(process_vm_writev, thread_, argument(position), const_cast<void*>(bytes), size);
}

void StoppedCall::answer(long result) const {
  Registers all = registers_;
  cancel_call(thread_, all);
  result_in(all) = static_cast<Register>(result);
  exchange_registers(PTRACE_SETREGSET, thread_, all);
}

// Word by word, since only that makes a stack grow.
bool StoppedCall::replace_path(int position, const std::string& path) {
  std::string padded = path;
  padded.resize(((path.size() / sizeof(long)) + 1) * sizeof(long));
  stack_used_bytes_ += padded.size();
  const Register address = stack_in(registers_) - red_zone_bytes - stack_used_bytes_;
  for (std::size_t at = 0; at < padded.size(); at += sizeof(long)) {
    long word = 0;
    std::memcpy(&word, &padded[at], sizeof word);
    if (ptrace(PTRACE_POKEDATA, thread_, address + at, word) != 0) return false;
  }
  argument_in(changed_, position) = address;
  exchange_registers(PTRACE_SETREGSET, thread_, changed_);
  return true;
}

void StoppedCall::restore() const {
  Registers now{};
  exchange_registers(PTRACE_GETREGSET, thread_, now);
  const Register result = result_in(now);
  if (number() == SYS_execve && result == 0) return;  // it is another program
  for (int position = 0; position < 4; ++position) argument_in(now, position) = argument(position);
  result_in(now) = result;
  exchange_registers(PTRACE_SETREGSET, thread_, now);
}

}  // namespace parley::sandbox::keeper
