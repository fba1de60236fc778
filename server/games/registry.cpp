#include "server/games/registry.hpp"

#include <fmt/format.h>

#include <initializer_list>
#include <list>
#include <ranges>
#include <utility>
#include <vector>

#include "server/games/built_in.hpp"

namespace parley::games {
namespace {

struct EmbeddedSolution {
  const char* task;
  const char* folder;  // partially_accepted, or a verdict's name
  const char* name;
  const char* text;
};

constexpr std::initializer_list<EmbeddedSolution> embedded_solutions = {
#include "built_in_solutions.inc"
};

struct EmbeddedTranslation {
  const char* task;
  const char* language;
  const char* text;  // opens with "# TITLE"
};

constexpr std::initializer_list<EmbeddedTranslation> embedded_translations = {
#include "built_in_translations.inc"
};

task::Statement statement_of(const EmbeddedTranslation& file) {
  const std::string text = file.text;
  const std::size_t title_at = text.find(' ') + 1;
  return {file.language, text.substr(title_at, text.find('\n') - title_at), text, true};
}

task::FiledSolution filed_solution_of(const EmbeddedSolution& file, task::BlobStore& blobs) {
  const std::string path = fmt::format("{}/{}", file.folder, file.name);
  const auto expectation = protocol::read_expectation(file.text);
  if (!expectation) throw task::BrokenPackage(path, expectation.error().message);
  const auto names = std::views::transform(expectation->verdicts,
                                           [](task::Verdict verdict) { return name_of(verdict); });
  return {.program = {path, {{file.name, blobs.add_text(file.text)}}},
          .expected = fmt::format("{} {:g}..{:g}", fmt::join(names, "|"), expectation->min_score,
                                  expectation->max_score),
          .verdicts = {protocol::verdict_named(file.folder).value_or(task::Verdict::partial)},
          .expectation = *expectation};
}

task::Task task_of(const BuiltIn& definition, task::BlobStore& blobs) {
  const protocol::Manifest& manifest = definition.manifest;
  task::TaskSpec spec{.manifest = manifest, .type = "game", .game = manifest.id};
  spec.handout.statements = {{"en", manifest.title, std::string(definition.statement), true}};
  for (const EmbeddedTranslation& file : embedded_translations) {
    if (file.task == manifest.id) spec.handout.statements.push_back(statement_of(file));
  }
  for (const EmbeddedSolution& file : embedded_solutions) {
    if (file.task == manifest.id) spec.solutions.push_back(filed_solution_of(file, blobs));
  }
  return {std::move(spec), blobs, &definition.game};
}

struct Registry {
  task::BlobStore blobs;
  std::list<task::Task> tasks;
  std::vector<const task::Task*> listed;

  Registry() {
    for (const auto define : {triangulation_task, cards_task, dashed_line_task})
      listed.push_back(&tasks.emplace_back(task_of(define(), blobs)));
  }
};

}  // namespace

std::span<const task::Task* const> built_in() {
  static const Registry registry;
  return registry.listed;
}

const task::Task* find_built_in(std::string_view id) {
  for (const task::Task* task : built_in()) {
    if (task->manifest().id == id) return task;
  }
  return nullptr;
}

}  // namespace parley::games
