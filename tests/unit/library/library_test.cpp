#include "server/library/library.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <map>
#include <set>
#include <string>

#include "server/store/forbid_sql.hpp"

namespace parley::library {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using PackageFiles = std::map<std::string, std::string>;

const PackageFiles sum = {{"problem.yaml", "validation: custom\nlimits: {time_limit: 2}\n"},
                          {"problem_statement/problem.md", "Add them."},
                          {"attachments/tool.py", "pass\n"},
                          {"data/sample/1.in", "2 2\n"},
                          {"data/sample/1.ans", "4\n"},
                          {"data/secret/1.in", "3 4\n"},
                          {"data/secret/1.ans", "7\n"},
                          {"include/python3/helper.py", "x = 1\n"},
                          {"output_validators/check.py", "exit(42)\n"},
                          {"submissions/accepted/a.py", "print(7)\n"}};

class LibraryTest : public testing::Test {
 protected:
  // In a new place each time.
  fs::path written(PackageFiles changes = {}) {
    changes.insert(sum.begin(), sum.end());
    fs::path root = folder.path() / std::to_string(++count) / "sum";
    for (const auto& [name, text] : changes) base::write_file(root / name, text);
    return root;
  }

  task::Hash version_with(const PackageFiles& changes, const formats::Settings& settings = {}) {
    return Library().add(written(changes), settings, {}).task->version();
  }

  Added add(const fs::path& package, const AddOptions& options = {}) {
    return library.add(package, {}, options);
  }

  base::TemporaryFolder folder;
  store::DataFolder data = store::DataFolder::create(folder.path() / "data");
  Library library{data};
  fs::path secret_input = data.blobs_folder() / task::hash_of("3 4\n");
  int count = 0;
};

TEST_F(LibraryTest, TheVersionChangesWithAnyFileOrLimit) {
  std::set<task::Hash> versions = {version_with({})};
  for (const auto& [name, text] : sum) {
    if (name == "problem.yaml") continue;
    EXPECT_TRUE(versions.insert(version_with({{name, text + "8"}})).second) << name;
  }
  for (const std::string limit : {"memory", "output", "code", "validation_time"}) {
    const std::string yaml = "validation: custom\nlimits: {time_limit: 2, " + limit + ": 99}\n";
    EXPECT_TRUE(versions.insert(version_with({{"problem.yaml", yaml}})).second) << limit;
  }
  EXPECT_TRUE(versions.insert(version_with({}, {.time_limit = 3s})).second);
  EXPECT_TRUE(
      versions.insert(version_with({{"data/testdata.yaml", "on_reject: continue"}})).second);
}

TEST_F(LibraryTest, TheVersionChangesWithNothingElse) {
  const task::Hash version = version_with({});
  EXPECT_EQ(version_with({}), version);
  EXPECT_EQ(version_with({{"generators/make.py", "pass"}, {"README", "Hello"}}), version);
  EXPECT_EQ(version_with({{"data/secret/1.in", "3 4\r\n"}}), version);
  EXPECT_EQ(version_with({{"problem.yaml", "# Ours\n" + sum.at("problem.yaml")}}), version);
  EXPECT_EQ(version_with({}, {.opens_secret_cases = true}), version);
}

TEST_F(LibraryTest, OnlyAChangedTaskIsANewVersionAndTheOldOneStays) {
  const Added first = add(written());
  EXPECT_EQ(first.change, Change::new_task);
  EXPECT_EQ(add(written({{"README", "Hello"}})).change, Change::unchanged);
  const Added second = add(written({{"data/secret/1.in", "5 2\n"}}));
  EXPECT_EQ(second.change, Change::new_version);
  EXPECT_EQ(second.task->manifest().version, 2);

  const Library restarted(data);
  EXPECT_EQ(restarted.catalog().find("sum").value()->version(), second.task->version());
  const task::Task& old = *restarted.catalog().find("sum", 1).value();
  EXPECT_EQ(&restarted.catalog().task_of(first.task->version()), &old);
  EXPECT_EQ(old.text_of(old.spec().cases.at(1).input), "3 4\n");
  EXPECT_FALSE(restarted.catalog().find("sum", 3));
}

TEST_F(LibraryTest, ACatalogFollowsAnotherLibraryButNotOnTheNetworkThread) {
  const Library running(data);
  add(written());
  {
    const store::ForbidSql on_the_network_thread;
    EXPECT_FALSE(running.catalog().find("sum"));
  }
  const task::Task& task = *running.catalog().find("sum").value();
  ASSERT_TRUE(library.set_choices("sum", std::nullopt, true));
  EXPECT_EQ(running.catalog().find("sum").value(), &task);
  EXPECT_TRUE(task.allows_stress());
  EXPECT_FALSE(task.opens_secret_cases());
}

TEST_F(LibraryTest, ARestartWithTheSamePackageUndoesNoLaterVersion) {
  const fs::path package = written();
  add(package, {.is_served = true});
  add(written({{"data/secret/1.in", "5 2\n"}}));
  EXPECT_EQ(add(package, {.is_served = true}).task->manifest().version, 2);
  base::write_file(package / "data/secret/1.in", "6 1\n");
  EXPECT_EQ(add(package, {.is_served = true}).task->manifest().version, 3);
}

TEST_F(LibraryTest, AFileThatChangesBeforeItIsCopiedIsRefused) {
  const fs::path package = written();
  const auto edit = [&](const Progress& progress) {
    if (progress.step == "copying the files")
      base::write_file(package / "data/secret/1.in", "5 6\n");
  };
  EXPECT_THROW(add(package, {.on_progress = edit}), task::BrokenPackage);
  EXPECT_FALSE(library.catalog().find("sum"));
  EXPECT_TRUE(fs::is_empty(data.blobs_folder()));
}

TEST_F(LibraryTest, CleaningUpHurtsNoAdditionThatIsUnderWay) {
  const ScratchFolder in_use = library.scratch_folder();
  base::write_file(data.scratch_folder() / "parley-killed/big.zip", "");
  const Library other(data);
  const task::Task& task =
      *add(written(), {.on_progress = [&](const Progress&) { other.remove_leftovers(); }}).task;
  EXPECT_EQ(task.text_of(task.spec().cases.at(1).input), "3 4\n");
  EXPECT_TRUE(fs::exists(in_use.path()));
  EXPECT_FALSE(fs::exists(data.scratch_folder() / "parley-killed"));
}

TEST_F(LibraryTest, ASoundCopyIsKeptAndADamagedOneIsMadeAgain) {
  add(written());
  const fs::file_time_type long_ago = fs::last_write_time(secret_input) - 24h;
  fs::last_write_time(secret_input, long_ago);
  add(written());
  EXPECT_TRUE(fs::last_write_time(secret_input) == long_ago);
  base::write_file(secret_input, "3 5\n");
  add(written());
  EXPECT_EQ(base::read_file(secret_input, 100), "3 4\n");
}

TEST_F(LibraryTest, RemovingDeletesOnlyTheTasksOwnFilesAndNeverReusesANumber) {
  add(written());
  library.add(written({{"data/secret/1.in", "5 2\n"}}), {.id = "other"}, {});
  base::write_file(data.blobs_folder() / "notes.txt", "Mine");
  ASSERT_TRUE(library.remove("sum", [](store::Database&) { return Expected<>(); }));
  EXPECT_FALSE(library.catalog().find("sum", 1));
  EXPECT_FALSE(fs::exists(secret_input));
  EXPECT_TRUE(fs::exists(data.blobs_folder() / task::hash_of("7\n")));
  EXPECT_TRUE(fs::exists(data.blobs_folder() / "notes.txt"));
  EXPECT_EQ(add(written()).task->manifest().version, 2);
}

TEST_F(LibraryTest, FilesUnderAGuessableNameMoveToOneThatIsNot) {
  add(written());
  const fs::path before = data.blobs_folder();
  fs::rename(before, data.path() / "blobs");
  fs::create_directory(data.path() / "blobs-old");
  const Library reopened(data);
  const task::Task& task = *reopened.catalog().find("sum").value();
  EXPECT_TRUE(fs::exists(task.blobs().file_of(task::hash_of("3 4\n"))));
  EXPECT_FALSE(fs::exists(data.path() / "blobs"));
  EXPECT_NE(data.blobs_folder(), before);
}

TEST_F(LibraryTest, ABuiltInTaskIsASpecThatNamesItsGame) {
  const task::Task& cards = *library.catalog().find("cards").value();
  EXPECT_EQ(cards.spec().game, "cards");
  EXPECT_FALSE(cards.sources_of(cards.spec().solutions.at(0).program.files).at(0).text.empty());
  task::TaskSpec next_rules = cards.spec();
  ++next_rules.manifest.version;
  EXPECT_NE(version_of(next_rules), cards.version());
}

}  // namespace
}  // namespace parley::library
