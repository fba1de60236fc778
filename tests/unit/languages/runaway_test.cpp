// Compilations that would not end, under a short limit.
#include <gmock/gmock.h>

#include "server/languages/program.hpp"

namespace parley::languages {
namespace {

using namespace std::chrono_literals;

sandbox::Ending compiled_within(std::chrono::milliseconds cpu_time, const Recipe& recipe) {
  const base::TemporaryFolder folder;
  return compile(*language_named("cpp").value(), recipe, sandbox::NoSandbox(), folder.path(),
                 cpu_time)
      .value();
}

TEST(Runaway, ACompilerGetsNoGraceForGrowing) {
  const Language& cpp = *language_named("cpp").value();
  const BuildSpec spec;
  for (const char* source : {
           R"(template <int n, class T> struct A : A<n - 1, T*>, A<n - 1, T(*)()> {};
              template <class T> struct A<0, T> {};
              A<40, int> a;)",
           "#if __INCLUDE_LEVEL__ < 60\n#include \"a.cpp\"\n#include \"a.cpp\"\n#endif",
           "#include \"/dev/zero\"",
           "#include \"/dev/urandom\"",
           "asm(\".rept 99999\\n.rept 99999\\n.warning\\n.endr\\n.endr\");",
       }) {
    const auto ending = compiled_within(200ms, cpp.recipe({cpp, spec, {}, {{"a.cpp", source}}}));
    EXPECT_TRUE(ending.breach) << source;
    EXPECT_LT(ending.usage.cpu_time, sandbox::last_resort_cpu_time({200ms}) / 2) << source;
  }
}

TEST(Runaway, TheTriesShareTheTime) {
  const char* slow_failure =
      "import sys, time\nwhile time.process_time() < 0.3: pass\nsys.exit('no')";
  Recipe recipe{.compile = {tool("python3"), "-c", slow_failure}, .remedies = {{"no", "a"}}};
  EXPECT_FALSE(compiled_within(800ms, recipe).breach);
  recipe.remedies.push_back({"no", "b"});
  EXPECT_EQ(compiled_within(800ms, recipe).breach, sandbox::Breach::cpu_time);
}

}  // namespace
}  // namespace parley::languages
