#include "server/judge/build_cache.hpp"

#include <latch>
#include <set>
#include <thread>

#include "tests/unit/judge/case_test.hpp"

namespace parley::judge {
namespace {

class BuildCacheTest : public CaseTest {
 protected:
  std::shared_ptr<const Build> get(const std::string& key, const languages::Built& built = {},
                                   std::uintmax_t bytes = 0) {
    return cache.get(key, [&](const std::filesystem::path& own) {
      ++builds;
      base::write_file(own / "program", "");
      resize_file(own / "program", bytes);
      return built;
    });
  }

  base::TemporaryFolder folder;
  BuildCache cache{folder.path()};
  std::atomic<std::size_t> builds = 0;
};

TEST_F(BuildCacheTest, WhoeverAsksDuringABuildSharesItAndOthersDoNotWait) {
  std::future<std::shared_ptr<const Build>> second;
  const auto first = cache.get("a", [&](const std::filesystem::path&) {
    second = std::async(std::launch::async, [&] { return get("a"); });
    get("b");
    return languages::Built();
  });
  EXPECT_EQ(second.get(), first);
  EXPECT_EQ(builds, 1U);
}

TEST_F(BuildCacheTest, OnlyACertainErrorIsKept) {
  const auto fail = [](const std::filesystem::path&) -> languages::Built {
    throw std::runtime_error("the judge is at fault");
  };
  EXPECT_THROW(cache.get("a", fail), std::runtime_error);
  get("a", languages::CompileError{.message = "too slow", .is_certain = false});
  get("a", languages::CompileError{"no semicolon"});
  EXPECT_EQ(std::get<languages::CompileError>(get("a")->built).message, "no semicolon");
}

TEST_F(BuildCacheTest, TheLeastRecentlyUsedGoesButOutlivesItsUsers) {
  auto held = get("held");
  const std::filesystem::path path = held->folder.path();
  for (std::size_t i = 1; i < BuildCache::max_builds; ++i) {
    get("favourite");
    get(std::to_string(i));
  }
  EXPECT_EQ(builds, BuildCache::max_builds + 1);
  EXPECT_TRUE(exists(path));
  held.reset();
  EXPECT_FALSE(exists(path));
}

TEST_F(BuildCacheTest, ItsBytesAreBounded) {
  constexpr auto most = BuildCache::max_bytes_of_a_build;
  get("too large", {}, most + 1);
  EXPECT_TRUE(is_empty(folder.path()));
  for (int i = 0; i < 20; ++i) get(std::to_string(i), {}, most);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}),
            BuildCache::max_bytes / most);
}

TEST_F(BuildCacheTest, EqualUploadsShareABuildAndAnyDifferenceGetsItsOwn) {
  const task::Task plain(spec, blobs, nullptr);
  spec.manifest.id = "other";
  spec.source_rules.included["python"] = {{"c.txt", blobs.add_text("")}};
  const task::Task other(spec, blobs, nullptr);
  const task::Catalog catalog({&plain, &other});
  Judge judge(catalog, folder.path() / "work", {});
  // A build is told by the moment at which its file was written.
  const std::string source = "import os, sys\nsys.exit(str(os.stat(__file__).st_mtime_ns))";
  const auto build_of = [&](const task::Task& task, const Upload& files, base::Style style = {}) {
    const Job job{.task_version = task.version(),
                  .files = files,
                  .style = style,
                  .cases = cases_of(task.manifest(), task.suite_of(false))};
    return std::stoll(judge.judge(job).sessions.at(0).debug_output);
  };
  const auto first = build_of(plain, {{"a.py", source}});
  const std::set all = {
      first, build_of(plain, {{"b.py", source}}), build_of(plain, {{"a.py", source + "\n"}}),
      build_of(plain, {{"a.py", source}}, base::Style::stdio), build_of(other, {{"a.py", source}})};
  EXPECT_EQ(all.size(), 5U);
  EXPECT_EQ(build_of(plain, {{"a.py", source}}), first);
}

}  // namespace
}  // namespace parley::judge
