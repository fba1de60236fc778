#include "server/languages/class_files.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>

#include "server/languages/jvm.hpp"

namespace parley::languages {
namespace {

// The members of a class, and whether they leave the machine unchanged.
const std::map<std::string, bool> java_members = {
    {"static long big = 1L << 40; double d = 0.5; int[] f(int[] a) { return a.clone(); }", true},
    {"record P(int x) {} enum E { X } int f(E e) { assert e != null; switch (e) { case X: } "
     "return new P(1).hashCode(); }",
     true},
    {"Object f(List<Integer> a) { a.sort((x, y) -> y - x); return a.stream().map(x -> \"\" + x); }",
     true},
    {"void f() { new PrintWriter(System.out).println(new Scanner(System.in).nextInt()); "
     "throw new IllegalStateException(); }",
     true},
    {"void f() { System.setProperty(\"a\", \"b\"); }", false},
    {"void f() { Locale.setDefault(Locale.ITALY); }", false},
    {"void f() { new Thread().start(); }", false},
    {"Object f(List<Integer> a) { return a.parallelStream(); }", false},
    {"java.util.function.UnaryOperator<String> f = String::intern;", false},
    {"protected void finalize() {}", false},
    {"Object f() throws Exception { return new PrintWriter(\"note\"); }", false},
    {"Object f() throws Exception { return new PrintStream(\"note\"); }", false},
    {"Object f() { return getClass().getClassLoader(); }", false},
    {"Object f() { return java.lang.invoke.MethodHandles.lookup(); }", false},
    {"interface P extends java.nio.file.Path {} Object f(P p) { return p.toFile(); }", false},
    {"class L extends ClassLoader {}", false},
};

TEST(ClassFiles, OnlyPlainPartsOfTheLibraryLeaveTheMachineUnchanged) {
  const base::TemporaryFolder folder;
  sandbox::RunSpec javac{.command = {java_tool("javac"), "-J-XX:TieredStopAtLevel=1"},
                         .folder = folder.path(),
                         .builds = true,
                         .limits = {std::chrono::seconds(60), 2048}};
  const auto add = [&](const std::string& package, const std::string& members) {
    base::write_file(folder.path() / javac.command.emplace_back(package + "/A.java"),
                     fmt::format("package {}; import java.io.*; import java.util.*; class A {{{}}}",
                                 package, members));
  };
  std::vector<std::string> packages;
  for (const auto& [members, is_plain] : java_members)
    add(packages.emplace_back(fmt::format("p{}", packages.size())), members);
  add("parley", "");
  const sandbox::Ending ending = sandbox::run_to_end(sandbox::NoSandbox(), javac);
  ASSERT_TRUE(ending.is_clean()) << ending.debug_output;

  const auto alone = [&](const std::string& package, const std::set<std::string>& stub = {}) {
    const base::TemporaryFolder classes;
    copy(folder.path() / package, classes.path() / package);
    return leave_jvm_unchanged(classes.path(), stub);
  };
  auto package = packages.begin();
  for (const auto& [members, is_plain] : java_members)
    EXPECT_EQ(alone(*package++), is_plain) << members;
  EXPECT_FALSE(alone("parley"));
  EXPECT_TRUE(alone("parley", {"parley/A"}));
}

}  // namespace
}  // namespace parley::languages
