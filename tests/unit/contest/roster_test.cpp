#include "server/contest/roster.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <string>
#include <vector>

#include "protocol/table.hpp"
#include "server/contest/names.hpp"

namespace parley::contest {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// "username=name|" for each person, or why the list was refused.
std::string read(const std::string& text) {
  const auto roster = read_roster(text);
  if (!roster) return roster.error().message;
  std::string people;
  for (const Person& person : *roster) people += person.username + '=' + person.name + '|';
  return people;
}

TEST(Roster, NamesAloneReadTheSameInEveryForm) {
  for (const char* text : {
           "Ana Kos\nBor Zupan",
           "Ana  Kos \rBor\u00a0Zupan\r",
           "Ana Kos;;\n;;\nBor Zupan;;\n",
           "Students\nAna Kos\nBor Zupan\n",
           "Class 7a\n\nFull name:\nAna Kos\n,\nBor Zupan\n",
           "sep=;\r\nNo;Name\r\n1;Ana Kos\r\n2;Bor Zupan\r\n",
           "sep=,\nAna Kos\nBor Zupan\n",
           "Last_Name\tClass\tFirstName\nKos\t\tAna\nZupan\t7a\tBor\n",
           "name,surname\nAna,Kos\nBor Zupan,Zupan\n",
           "first name,last name,name\nAna,Kos,Ana Kos\nBor,Zupan,\n",
           "name,note\nAna Kos,\"two\nlines\"\nname,note\nBor Zupan\n",
       }) {
    EXPECT_EQ(read(text), "=Ana Kos|=Bor Zupan|") << text;
  }
}

TEST(Roster, UnderOneHeadingALineIsOneName) {
  EXPECT_EQ(read("name\nKos, Ana\nBor \"B\" Zupan\n"), "=Kos, Ana|=Bor \"B\" Zupan|");
}

TEST(Roster, ARowMayLackItsUsernameOrItsName) {
  EXPECT_EQ(read("login;name\nana;\n;Bor\n"), "ana=|=Bor|");
}

TEST(Roster, ARefusalNamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> refusals = {
      {"ana,Ana Kos\n", "line 1: there are several columns and no header"},
      {"Class 7a\n\nAna\nBor\n", "line 1: this may be a title"},
      {"# exported today\nAna\n", "line 1: this may be a title"},
      {"Ana\n-----\nBor\n", "line 2: the name \"-----\" has no letter or digit"},
      {"username,name\n\nana,Kos, Ana\n", "line 3: there are more cells"},
      {"name,note\nAna,\"x\nBor,\"y\"\nCene,z\n", "line 2: a cell begins with a quote"},
      {"name,note\nAna,\"x\n", "line 2: a cell begins with a quote"},
      {"name,Name\nAna,Bor\n", "line 1: two columns mean"},
      {"name,class\nAna,\"7\r\na\"\r\n,7b\n", "line 4: there is neither"},
      {"username\n=ana\n", "line 2: the username \"=ana\" must begin"},
      {"username\nŽan\nz\u030can\n", "line 3: the username \"z\u030can\" is also on line 2"},
      {"name\nA\x1b[2J\n", "line 2: the name \"A\\x1b[2J\" has a control"},
      {"name\n" + std::string(101, 'a'), "line 2: the name"},
      {"username,name\n", "the list has nobody"},
      {"", "the list has nobody"},
      {std::string("n\0a\0", 4), "the file is not UTF-8"}};
  for (const auto& [text, message] : refusals) EXPECT_THAT(read(text), StartsWith(message));
}

TEST(Roster, ItsLimitsAreExact) {
  std::string text;
  for (std::size_t i = 0; i < max_roster_people; ++i) text += "Ana\n";
  EXPECT_TRUE(read_roster(text));
  EXPECT_THAT(read(text + "Bor"), HasSubstr("2000 people, not 2001"));
  const std::string full = "Ana" + std::string(max_roster_bytes - 3, ' ');
  EXPECT_EQ(read(full), "=Ana|");
  EXPECT_THAT(read(full + ' '), HasSubstr("1 MiB"));
}

TEST(Roster, AnyQuotedNameComesBack) {
  EXPECT_TRUE(rc::check([] {
    const auto middle =
        *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a,;\" '")));
    const std::string name = with_tidy_spaces('A' + middle.substr(0, 90));
    RC_ASSERT(read("username,name\n" + protocol::csv_line({"ana", name})) == "ana=" + name + '|');
  }));
}

}  // namespace
}  // namespace parley::contest
