#include "server/accounts/roster.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <string>
#include <vector>

#include "protocol/table.hpp"
#include "server/accounts/names.hpp"

namespace parley::accounts {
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

TEST(Roster, AClassIsReadFromOneColumnOrTwo) {
  for (const char* text :
       {"Name,Class\nAna,4a", "Trieda;Meno\n4.A;Ana", "Name,Razred,Oddelek\nAna,4,a",
        "Ime;Letnik;Oddelek\nAna;4.;A", "name,class,group\nAna,4 a,-"}) {
    const auto groups = read_roster(text).value().at(0).groups;
    ASSERT_EQ(groups.size(), 1U) << text;
    EXPECT_EQ(group_key(groups[0]), "4a") << text;
  }
  EXPECT_THAT(read_roster("name,groups\nAna,\"4a, club\"").value().at(0).groups,
              testing::ElementsAre("4a", "club"));
  EXPECT_THAT(read_roster("name,grade\nAna,5").value().at(0).groups, testing::IsEmpty());
  EXPECT_NE(group_key("1.1"), group_key("11"));
  EXPECT_NE(group_key("4.č"), group_key("4.c"));
}

TEST(Roster, NamesAloneReadTheSameInEveryForm) {
  for (const char* text : {
           "Ana Kos\nBor Zupan",
           "Ana  Kos \rBor\u00a0Zupan\r",
           "Ana Kos;;\n;;\nBor Zupan;;\n",
           "Students\nAna Kos\nBor Zupan\n",
           "Class 7a\n\nFull name:\nAna Kos\n,\nBor Zupan\n",
           "sep=;\r\nNo;Name\r\n1;Ana Kos\r\n2;Bor Zupan\r\n",
           "1.- Ana Kos\n2.- Bor Zupan\n",
           "1º Ana Kos\n2.º Bor Zupan\n",
           "1/ Ana Kos\n2/ Bor Zupan\n",
           "A) Ana Kos\nB) Bor Zupan\n",
           "•\tAna Kos\n\uf0b7\tBor Zupan\n",
           "För- och efternamn\nAna Kos\nBor Zupan\n",
           "Фамилия Имя Отчество\nAna Kos\nBor Zupan\n",
           "sep=,\nAna Kos\nBor Zupan\n",
           "Last_Name\tClass\tFirstName\nKos\t\tAna\nZupan\t7a\tBor\n",
           "name,surname\nAna,Kos\nBor Zupan,Zupan\n",
           "first name,last name,name\nAna,Kos,Ana Kos\nBor,Zupan,\n",
           "name,note\nAna Kos,\"two\nlines\"\nname,note\nBor Zupan\n",
       }) {
    EXPECT_EQ(read(text), "=Ana Kos|=Bor Zupan|") << text;
  }
}

TEST(Roster, ASurnameInTwoColumnsIsKeptWhole) {
  EXPECT_EQ(read("Nombre;Primer apellido;Segundo apellido\nAna;García;López\n"),
            "=Ana García López|");
  EXPECT_EQ(read("Voornaam;Tussenvoegsel;Achternaam\nJan;de;Vries\nEva;;Smit\n"),
            "=Jan de Vries|=Eva Smit|");
}

TEST(Roster, EuropeanHeadingsAreRead) {
  for (const std::string heading : {"Ime in priimek",
                                    "PRIIMEK IN IME UČENCA:",
                                    "Meno a priezvisko žiaka",
                                    "Jméno a příjmení",
                                    "Jmeno a prijmeni",
                                    "Ime i prezime",
                                    "Imię i nazwisko",
                                    "Tanuló neve",
                                    "Vor- und Nachname",
                                    "Nom et prénom",
                                    "Nome e cognome",
                                    "Nombre y apellidos",
                                    "Numele și prenumele",
                                    "Vardas, pavardė",
                                    "ADI SOYADI",
                                    "Ονοματεπώνυμο",
                                    "Ф.И.О.",
                                    "Име и презиме",
                                    "First and last name",
                                    "Student's name",
                                    "Dijaki",
                                    "Žiaci"}) {
    EXPECT_EQ(read(heading + "\nAna Kos\nBor Zupan"), "=Ana Kos|=Bor Zupan|") << heading;
  }
  for (const std::string heading :
       {"Priimek;Ime;Razred", "Priezvisko;Meno;Trieda", "Name;Vorname;Klasse", "Nom;Prénom;Classe",
        "Cognome;Nome;Classe", "Nazwisko;Imię;Klasa", "Vezetéknév;Keresztnév;Osztály",
        "Achternaam;Naam;Klas", "Фамилия;Имя;Класс", "Priimek;Ime;Ime starša",
        "Priimek dijaka/-inje;Ime / First name;Razred", "Soyadı;Ad;Sınıf"}) {
    EXPECT_EQ(read(heading + "\nKos;Ana;7a"), "=Ana Kos|") << heading;
  }
  EXPECT_EQ(read("Uporabniško ime;Učenec\nana;Ana Kos"), "ana=Ana Kos|");
}

TEST(Roster, NumberingIsDropped) {
  for (const char* text : {
           "1. Ana Kos\n2. Bor Zupan\n3.\n",
           "1.Ana Kos\nBor Zupan",
           "09) Ana Kos\n(10) Bor Zupan",
           "1 Ana Kos\n2 Bor Zupan",
           "1 - Ana Kos\n2 - Bor Zupan",
           "1.\tAna Kos\n2.\tBor Zupan\n3.\t",
           "1;Ana Kos\n2;Bor Zupan",
           "• Ana Kos\n- Bor Zupan",
           "Priimek;Ime\n1. Kos;Ana\n2. Zupan;Bor",
           "Št.;Učenec;Razred\n1.;Ana Kos;7a\n2.;Bor Zupan;7a\n3.;;",
       }) {
    EXPECT_EQ(read(text), "=Ana Kos|=Bor Zupan|") << text;
  }
  EXPECT_EQ(read("Ana Kos\n3 Musketeers"), "=Ana Kos|=3 Musketeers|");
  EXPECT_EQ(read("username,name\n1.a,1. gimnazija"), "1.a=1. gimnazija|");
}

TEST(Roster, ListsThatWerePastedTogetherKeepTheirOwnHeaders) {
  EXPECT_EQ(read("Ime;Priimek\nAna;Kos\nPriezvisko;Meno\nZupan;Bor"), "=Ana Kos|=Bor Zupan|");
  EXPECT_THAT(read("Ana Kos\nBor Zupan\nName\nCene Vrh"), StartsWith("line 2: this may be"));
}

TEST(Roster, ADoubtfulFirstLineIsNamed) {
  for (const std::string line : {"7.b", "7. razred", "Seznam Dijakov", "Izena eta abizenak",
                                 "Osallistujat", "ZIMSKE PRIPRAVE", "Stream B", "Friday Club:"}) {
    EXPECT_THAT(read(line + "\nAna Kos\nBor Zupan"),
                StartsWith("line 1: this may be a title or a name: \"" + line));
    EXPECT_EQ(read(line + "\nname\nAna Kos"), "=Ana Kos|") << line;
  }
  EXPECT_THAT(read("Zima 2027\nAna Kos\nAna Kos 2\nBor Kos\nEva Kos"), StartsWith("line 1: this"));
  EXPECT_THAT(read("Friday Club\n1. Ana Kos"), StartsWith("line 1: this may be"));
}

TEST(Roster, AnOrdinaryFirstLineIsAName) {
  for (const std::string line : {"Jan van der Berg", "Léa d'Arc", "KOVAČ Ana", "Adi Popescu",
                                 "Ime Udoka", "Ana-Marija Č. Kos", "Иван Петров"}) {
    EXPECT_EQ(read(line + "\nAna Kos\nBor Zupan"), '=' + line + "|=Ana Kos|=Bor Zupan|");
  }
  EXPECT_EQ(read("Ana\nAdi\nNomad"), "=Ana|=Adi|=Nomad|");
  EXPECT_EQ(read("Student A\nStudent B"), "=Student A|=Student B|");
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
}  // namespace parley::accounts
