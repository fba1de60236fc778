#include "server/base/source.hpp"

#include <gmock/gmock.h>

#include "server/languages/diagnosis.hpp"
#include "server/languages/language.hpp"

namespace parley::languages {
namespace {

using testing::HasSubstr;

bool defines(const char* language, const char* source) {
  return (*language_named(language))->defines(source, "solve");
}

TEST(Source, OnlyADefinitionDefinesAFunction) {
  EXPECT_TRUE(defines("cpp", "int x = 1'000;\nint solve (int n /* ) */)\n{ return 0; }"));
  EXPECT_TRUE(defines("C++", "auto solve(int n) -> int { return 0; }"));
  EXPECT_TRUE(defines("java", "static int solve(int n) throws Exception { return 0; }"));
  EXPECT_FALSE(
      defines("c", "int solve(int n); // int solve(int n) {\nint f() { if (solve(1)) {} }"));
  EXPECT_TRUE(defines("PY", "def  solve(n): pass"));
  EXPECT_FALSE(defines("python", "# def solve(n):\n'''\ndef solve(n):\n'''\nsolve(3)"));
}

TEST(Source, ANameCannotLeadOutOfItsFolder) {
  for (const char* name : {"", "..", "../a.cpp", "/a.cpp", "a\\b.cpp", ".stub.py", "a\n.cpp"}) {
    EXPECT_FALSE(base::check_sources({{name, ""}})) << name;
  }
  EXPECT_TRUE(base::check_sources({{"moja rešitev (2).CPP", ""}}));
}

TEST(Source, AllFilesShareTheSizeLimit) {
  const std::string half(base::max_source_bytes / 2, ' ');
  EXPECT_TRUE(base::check_sources({{"a.c", half}, {"b.c", half}}));
  EXPECT_THAT(base::check_sources({{"a.c", half}, {"b.c", half + ' '}}).error().message,
              HasSubstr("256 KiB"));
}

TEST(Source, ASolutionIsInOneLanguage) {
  EXPECT_EQ((*language_of({{"a.h", ""}, {"A.CPP", ""}}))->id, "cpp");
  EXPECT_THAT(language_of({{"a.py", ""}, {"b.c", ""}}).error().message, HasSubstr("one language"));
  EXPECT_THAT(language_of({{"a.hs", ""}}).error().message, HasSubstr("Python (.py)"));
}

TEST(Source, OnlyACapitalCEndsAFileOfCpp) {
  EXPECT_EQ(language_of_file("a.C")->id, "cpp");
  EXPECT_EQ(language_of_file("a.c")->id, "c");
}

TEST(Diagnosis, ACommandOfNoKnownLanguageHasItsErrorNamed) {
  const auto message = [](const char* output) {
    return fault_of({.exit_status = 1, .debug_output = output}, {}, nullptr).value().message;
  };
  EXPECT_THAT(message("Traceback (most recent call last):\n  File \"a.py\"\nKeyError: 3\n"),
              testing::EndsWith("status 1: KeyError: 3"));
  EXPECT_THAT(message("Exception in thread \"main\" java.lang.Error\n\tat A.main\n"),
              testing::EndsWith("java.lang.Error"));
}

}  // namespace
}  // namespace parley::languages
