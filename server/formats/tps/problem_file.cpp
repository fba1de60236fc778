// problem.json, which has other keys and units in an export than in a source folder.
#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <regex>

#include "server/formats/tps/package.hpp"

namespace parley::tps {
namespace {

constexpr int max_processes = 64;
constexpr double bytes_in_mib = 1 << 20;
// An output-only task may give none, and only its filed solutions are run.
constexpr double unstated_seconds = 60;
constexpr double unstated_memory_mib = 2048;

// Gives its name as CMS spells it.
std::string read_kind(Package& package, const JsonMap& file, const std::string& key) {
  static const std::map<std::string, Kind> kinds = {{"Batch", Kind::batch},
                                                    {"BatchAndOutput", Kind::batch_and_output},
                                                    {"Communication", Kind::communication},
                                                    {"OutputOnly", Kind::output_only},
                                                    {"TwoSteps", Kind::two_steps}};
  const std::string given = file.required(key, file.text(key));
  Words names;
  for (const auto& [name, kind] : kinds) {
    package.kind = kind;
    if (boost::iequals(name, given)) return name;
    names.push_back(name);
  }
  file.fail(key, fmt::format("must be one of {}, not {}", fmt::join(names, ", "),
                             protocol::excerpt(given)));
}

std::string file_name_in(const JsonMap& map, const std::string& key) {
  static const std::regex plain(R"(\w[\w.+-]*)");
  std::string name = map.text(key).value_or("");
  if (!name.empty() && (name.size() > 100 || !std::regex_match(name, plain)))
    map.fail(key, "must be a plain name of a file, not " + protocol::excerpt(name));
  return name;
}

void read_compilation(Package& package, const JsonMap& map, const std::string& key) {
  if (const auto word = map.choice(key, {"alone", "grader", "stub"}))
    package.choices.has_grader = word != "alone";
}

void read_user_io(Package& package, const JsonMap& map) {
  if (const auto word = map.choice("user_io", {"std_io", "fifo_io"}))
    package.choices.uses_fifos = word == "fifo_io";
}

void read_processes(Package& package, const JsonMap& map, const std::string& key) {
  int& processes = package.spec.wiring.processes;
  processes = map.whole(key, 1, max_processes).value_or(processes);
}

// As CMS has them since 2022.
void read_parameter_list(Package& package, const JsonMap& file, const std::string& key) {
  Words keys = {"compilation", "input_file", "output_file", "evaluation", "output_only_cases"};
  if (package.kind == Kind::communication) keys = {"processes", "compilation", "user_io"};
  if (package.kind == Kind::output_only || package.kind == Kind::two_steps) keys = {"evaluation"};
  const JsonMap list = file.list_as_map(key, keys);
  read_compilation(package, list, "compilation");
  read_processes(package, list, "processes");
  read_user_io(package, list);
  package.spec.wiring.input_file = file_name_in(list, "input_file");
  package.spec.wiring.output_file = file_name_in(list, "output_file");
  if (const auto word = list.choice("evaluation", {"diff", "comparator"}))
    package.choices.has_checker = word == "comparator";
  if (const auto names = list.text("output_only_cases"); names && !names->empty())
    boost::split(package.output_only_cases, *names, boost::is_any_of(","));
}

void read_named_parameters(Package& package, const JsonMap& map, const std::string& kind) {
  const std::string prefix = fmt::format("task_type_parameters_{}_", kind);
  read_compilation(package, map, prefix + "compilation");
  read_processes(package, map, prefix + "num_processes");
  package.spec.wiring.input_file = file_name_in(map, prefix + "io_0_inputfile");
  package.spec.wiring.output_file = file_name_in(map, prefix + "io_1_outputfile");
  map.note_unknown_keys(package.notes, {prefix + "user_managers", prefix + "output_eval"});
}

void read_export_keys(Package& package, const JsonMap& file) {
  const std::string kind = read_kind(package, file, "task_type");
  package.name = file_name_in(file, "code");
  if (package.name.empty()) file.fail("code", "is missing");
  package.title = file.text("name").value_or("");
  const std::string key = "task_type_params";
  const Json* parameters = file.find(key);
  if (parameters != nullptr && parameters->is_array()) {
    read_parameter_list(package, file, key);
  } else {
    const bool is_object = parameters != nullptr && parameters->is_object();
    read_named_parameters(package, is_object ? file.map(key) : file.parsed(key), kind);
  }
}

void read_source_keys(Package& package, const JsonMap& file) {
  const std::string kind = read_kind(package, file, "type");
  package.name = file_name_in(file, "name");
  if (package.name.empty()) file.fail("name", "is missing");
  package.title = file.text("title").value_or("");
  package.choices = {file.flag("has_grader"), file.flag("has_checker")};
  if (const std::string name = file_name_in(file, "grader_name"); !name.empty())
    package.grader_name = name;
  const bool is_communication = package.kind == Kind::communication;
  if (file.flag("has_manager").value_or(is_communication) != is_communication)
    file.fail("has_manager", "must be true in a Communication task, and false in any other");
  read_processes(package, file, "num_processes");
  read_user_io(package, file);
  read_named_parameters(package, file.map("type_params"), kind);
  if (file.find("task_type_parameters") != nullptr)
    read_parameter_list(package, file, "task_type_parameters");
  for (const std::string language : {"cpp", "go", "java", "pascal", "python"}) {
    if (file.flag(language + "_enabled") == false) package.disabled_languages.push_back(language);
  }
}

void read_limits(Package& package, const JsonMap& file) {
  auto seconds = file.number("time_limit");
  auto memory = file.number("memory_limit");
  if (memory && package.is_export) {
    if (*memory < bytes_in_mib)
      file.fail("memory_limit",
                fmt::format("is in bytes in an export, so {:g} is too little", *memory));
    *memory /= bytes_in_mib;
  }
  if (package.kind == Kind::output_only) {
    seconds = seconds.value_or(unstated_seconds);
    memory = memory.value_or(unstated_memory_mib);
  }
  const double time_limit = file.required("time_limit", seconds);
  set_manifest(package, file.file(), time_limit, file.required("memory_limit", memory));
}

}  // namespace

void read_problem_file(Package& package) {
  const JsonMap file(package, package.root / "problem.json");
  package.is_export = file.find("task_type") != nullptr;
  if (!package.is_export && file.find("type") == nullptr)
    file.fail("type", "is missing; an export for CMS has `task_type` in its place");
  package.is_export ? read_export_keys(package, file) : read_source_keys(package, file);
  read_limits(package, file);
  package.decimals = file.whole("score_precision", 0, 9).value_or(package.decimals);
  const auto mode = file.choice("score_mode", {"max_subtask", "max", "max_tokened_last"});
  package.spec.ranks_by_subtask = mode.value_or("max_subtask") == "max_subtask";
  file.note_unknown_keys(package.notes, {"code", "description", "feedback_level", "pascal_enabled",
                                         "protocol_version", "tps_web_url"});
}

}  // namespace parley::tps
