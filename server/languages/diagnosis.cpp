#include "server/languages/diagnosis.hpp"

#include <fmt/core.h>

#include <csignal>
#include <cstring>
#include <sstream>

#include "protocol/text.hpp"

namespace parley::languages {
namespace {

using protocol::Verdict;

double seconds(std::chrono::microseconds time) {
  return std::chrono::duration<double>(time).count();
}

std::string flush_hint(const Language* language) {
  if (language != nullptr) return fmt::format("in {}, with {}", language->title, language->flush);
  return "with fflush(stdout) in C or C++, or the like in your language";
}

std::string memory_hint(const sandbox::RunSpec& run_spec) {
  const std::uint64_t image_mib = run_spec.image_bytes >> 20U;
  return image_mib >= static_cast<std::uint64_t>(run_spec.limits.memory_mib)
             ? fmt::format("its global arrays take {} MiB", image_mib)
             : "look for a large array, or endless recursion";
}

Fault fault_of(sandbox::Breach breach, const sandbox::RunSpec& run_spec, const Language* language) {
  switch (breach) {
    case sandbox::Breach::cpu_time:
      return {Verdict::time_limit,
              fmt::format("the program used more than its {} s of CPU time; look for an endless "
                          "loop, or a faster way",
                          seconds(run_spec.limits.cpu_time))};
    case sandbox::Breach::memory:
      return {Verdict::memory_limit,
              fmt::format("the program used more than its {} MiB of memory; {}",
                          run_spec.limits.memory_mib, memory_hint(run_spec))};
    case sandbox::Breach::sleep:
      return {
          Verdict::time_limit,
          fmt::format("the program slept or was stuck for more than {} s while the judge waited",
                      seconds(sandbox::sleep_limit(run_spec.limits)))};
    case sandbox::Breach::files:
      return {Verdict::output_limit, "the program wrote more files, or larger ones, than it may"};
    case sandbox::Breach::idle:
      break;
  }
  const std::string_view stuck = "the program is waiting for input while the judge waits for it";
  if (run_spec.wiring == sandbox::Wiring::side) return {Verdict::idle, std::string(stuck)};
  return {Verdict::idle, fmt::format("{}: end each line and flush it ({}), and read a reply only "
                                     "when one is due",
                                     stuck, flush_hint(language))};
}

std::string signal_in_words(int signal) {
  switch (signal) {
    case SIGSEGV:
      return "a segmentation fault (SIGSEGV): it used memory that is not its own, often through an "
             "index outside an array or endless recursion";
    case SIGBUS:
      return "a bus error (SIGBUS): it used memory that is not its own";
    case SIGFPE:
      return "an arithmetic error (SIGFPE): most likely a division by zero, with / or %";
    case SIGABRT:
      return "an abort (SIGABRT): an assertion failed, an exception was not caught, or memory was "
             "overwritten";
    case SIGILL:
    case SIGTRAP:
      return "an illegal instruction: often a function that ends without its return statement";
    default: {
      const char* description = sigdescr_np(signal);
      return fmt::format("signal {} ({})", signal,
                         description != nullptr ? description : "unnamed");
    }
  }
}

// A command may not show its language, and then each is asked.
std::string uncaught_error(const std::string& output, const Language* known) {
  for (const Language& language : languages()) {
    if (language.uncaught_error == nullptr || (known != nullptr && known != &language)) continue;
    if (std::string cause = language.uncaught_error(output); !cause.empty()) return cause;
  }
  return "";
}

std::string why_compiler_was_stopped(sandbox::Breach breach, const sandbox::RunLimits& limits) {
  if (breach == sandbox::Breach::sleep || breach == sandbox::Breach::idle)
    return "the compiler was stuck, waiting for input; include only headers and your own files";
  // Which of the two it meets first depends on the machine.
  return fmt::format(
      "the compiler needed more than its {} s of CPU time or {} MiB of memory; look for a "
      "template, macro, constant or included file that has no end, or a large array with initial "
      "values",
      seconds(limits.cpu_time), limits.memory_mib);
}

}  // namespace

std::optional<Fault> fault_of(const sandbox::Ending& ending, const sandbox::RunSpec& run_spec,
                              const Language* language) {
  if (ending.breach) return fault_of(*ending.breach, run_spec, language);
  if (language != nullptr && language->ran_out_of_memory(ending)) {
    return Fault{Verdict::memory_limit,
                 "the program asked for more memory than it may have; " + memory_hint(run_spec)};
  }
  if (ending.is_clean()) return std::nullopt;
  if (ending.signal == SIGXFSZ) {
    return Fault{Verdict::output_limit, "the program wrote a file that is larger than it may be"};
  }
  if (ending.signal != 0) {
    return Fault{Verdict::runtime_error,
                 "the program crashed with " + signal_in_words(ending.signal)};
  }
  const std::string cause = uncaught_error(ending.debug_output, language);
  return Fault{Verdict::runtime_error,
               fmt::format("the program failed with exit status {}{}{}", ending.exit_status,
                           cause.empty() ? "" : ": ", cause)};
}

std::string missing_function(const Language& language, const protocol::Function& function) {
  return fmt::format(
      "the source does not define `{}`; check the name and the parameters, give every player's "
      "file, or use --stdio for a program with its own main",
      language.signature(function));
}

std::string missing_for_grader(std::string_view wanted) {
  return fmt::format(
      "the source does not define `{}`, which the task's grader calls; check the name and the "
      "parameters against the statement",
      wanted);
}

std::string missing_main(const Language& language, Form form) {
  if (form == Form::whole_program) {
    return fmt::format("the source has no main, and this task takes a whole program: `{}`",
                       language.main);
  }
  return fmt::format(
      "the source has no main: `{}`; leave out --stdio if it defines the task's functions",
      language.main);
}

CompileError compile_error_of(const Unit& unit, const sandbox::Ending& ending,
                              const sandbox::RunLimits& limits) {
  const std::string& output = ending.debug_output;
  if (ending.breach) return {why_compiler_was_stopped(*ending.breach, limits), output, false};
  CompileError error = unit.language.explain_compile_failure(unit, output);
  error.is_certain = ending.signal == 0;
  for (const char* trouble : {"Killed", "No space left", "temporarily unavailable", "Cannot alloc"})
    error.is_certain = error.is_certain && !contains(output, trouble);
  return error;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string line_with(const std::string& output, std::string_view mark) {
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t start = line.starts_with("./") ? 2 : line.find_first_not_of(' ');
    if (contains(line, mark)) return protocol::shorten(line.substr(start), 300);
  }
  return "";
}

std::string does_not_compile(const std::string& first_error) {
  const bool is_misencoded =
      contains(first_error, "unmappable character") || contains(first_error, "stray ");
  return "the source does not compile" + (first_error.empty() ? "" : ": " + first_error) +
         (is_misencoded ? "; save the file as UTF-8, or remove that character" : "");
}

}  // namespace parley::languages
