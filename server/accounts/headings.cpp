#include "server/accounts/headings.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/accounts/names.hpp"

namespace parley::accounts {
namespace {

constexpr std::size_t max_heading_bytes = 200;

// Commas separate headings. A word for both the whole name and a part of it, such as "ime" or
// "nom", is listed as the part: a part that stands alone is the whole name anyway.
constexpr std::string_view usernames =
    "username, usernames, login, login name, uporabniško ime, používateľské meno, "
    "užívateľské meno, prihlasovacie meno, uživatelské jméno, přihlašovací jméno, korisničko ime, "
    "nazwa użytkownika, felhasználónév, Benutzername, gebruikersnaam, nom d'utilisateur, "
    "identifiant, nome utente, usuario, nombre de usuario, utilizador, nome de utilizador, "
    "nume de utilizator, användarnamn, brugernavn, brukernavn, käyttäjätunnus, kasutajanimi, "
    "lietotājvārds, kullanıcı adı, όνομα χρήστη, логин, логін, имя пользователя, "
    "потребителско име, корисничко име";
constexpr std::string_view full_names =
    "name, names, full name, studentname, Namen, vollständiger Name, Vor- und Nachname, imena, "
    "polno ime, mená, celé meno, jména, celé jméno, puno ime, név, nevek, neve, teljes név, naam, "
    "volledige naam, voor- en achternaam, nom complet, nome completo, nombre completo, nominativo, "
    "nume complet, namn, navn, nafn, nimi, isim, ονοματεπώνυμο, ФИО, Ф.И.О., ПІБ, П.І.Б., "
    "för- och efternamn, etu- ja sukunimi, ees- ja perekonnanimi, fulde navn, fullt navn, "
    "Vor- und Zuname, трите имена, фамилия имя отчество";
constexpr std::string_view first_names =
    "first name, first names, first, given name, forename, ime, meno, krstné meno, jméno, "
    "křestní jméno, imię, imiona, keresztnév, utónév, Vorname, voornaam, prénom, prénoms, nome, "
    "nombre, nombres, prenume, prenumele, förnamn, fornavn, etunimi, eesnimi, vārds, vardas, "
    "emri, ad, adı, adi, όνομα, имя, ім'я, име";
constexpr std::string_view last_names =
    "last name, last, surname, family name, priimek, priezvisko, příjmení, prezime, nazwisko, "
    "vezetéknév, családnév, Nachname, Familienname, Zuname, achternaam, nom, noms, nom de famille, "
    "cognome, apellido, apellidos, primer apellido, cognoms, apelido, sobrenome, nume, numele, "
    "nume de familie, efternamn, efternavn, etternavn, sukunimi, perekonnanimi, uzvārds, pavardė, "
    "mbiemri, soyad, soyadı, soyadi, soyisim, επώνυμο, επίθετο, фамилия, прізвище, презиме";
constexpr std::string_view prefixes = "tussenvoegsel, voorvoegsel";
constexpr std::string_view second_surnames = "segundo apellido, segon cognom";
constexpr std::string_view group_headings =
    "class, classes, class name, form, homeroom, section, group, groups, group name, razred, "
    "oddelek, skupina, krožek, trieda, krúžok, třída, odjel, odjeljenje, odeljenje, grupa, klasa, "
    "oddział, osztály, csoport, Klasse, Gruppe, klas, groep, classe, groupe, sezione, gruppo, "
    "clase, grupo, turma, clasa, klass, grupp, luokka, ryhmä, klasė, sınıf, şube, τάξη, τμήμα, "
    "класс, клас, группа, група, разред, одељење";
constexpr std::string_view year_headings = "grade, letnik, ročník, curso";
constexpr std::string_view other_headings =
    "no, nr, number, id, school, team, list, roster, email, password, note, št, zap št, številka, "
    "šola, seznam, č, p č, por č, číslo, škola, zoznam, rb, r br, broj, popis, spisak, lp, szkoła, "
    "lista, sorszám, iskola, névsor, Schule, Liste, Klassenliste, école, scuola, elenco, школа, "
    "список";

// Single words, which may stand beside a heading, as in "Meno a priezvisko žiaka".
constexpr std::string_view people_words =
    "student students pupil pupils contestant contestants participant participants učenec učenci "
    "učenca učenka učenke učencev dijak dijaki dijaka dijakinja dijakinje dijakov tekmovalec "
    "tekmovalci tekmovalca žiak žiaci žiaka žiačky žiakov študenti študenta súťažiaci žák žáci "
    "žáka učenik učenici učenika uczeń uczniowie ucznia tanuló tanulók diák Schüler Schülerin "
    "Schülers Teilnehmer leerling leerlingen élève élèves studente alunno alunni alumno alumnos "
    "estudiante aluno alunos elev elevi elever elevului oppilas öğrenci μαθητής ученик ученика "
    "ученики учень учня";
constexpr std::string_view links =
    "and of the s in a i und des en et de du d l e y del do și és och og ja un ir ve και и і та";

std::set<std::string> set_of(std::string_view text) {
  const std::vector<std::string> words = plain_words(text);
  return {words.begin(), words.end()};
}

bool is_for_people(const std::string& word) {
  static const std::set<std::string> words = set_of(people_words);
  return words.contains(word);
}

// Without gaps, and without the words that only link others or say whose the name is. The last
// word links nothing, as in "Student A".
std::string core_of(std::span<const std::string> words) {
  static const std::set<std::string> linking = set_of(links);
  std::string core;
  for (const std::string& word : words) {
    if (!is_for_people(word) && (&word == &words.back() || !linking.contains(word))) core += word;
  }
  return core;
}

std::optional<Heading> listed_as(const std::string& core) {
  static const auto headings = [] {
    using enum Heading;
    std::map<std::string, Heading> all;
    for (const auto& [list, heading] :
         {std::pair(usernames, username), std::pair(full_names, name),
          std::pair(first_names, first_name), std::pair(last_names, last_name),
          std::pair(prefixes, before_last_name), std::pair(second_surnames, after_last_name),
          std::pair(group_headings, group), std::pair(year_headings, year),
          std::pair(other_headings, other)}) {
      for (const auto phrase : std::views::split(list, ','))
        all.emplace(core_of(plain_words({phrase.begin(), phrase.end()})), heading);
    }
    return all;
  }();
  const auto found = headings.find(core);
  return found == headings.end() ? std::nullopt : std::optional(found->second);
}

bool is_part_of_name(std::span<const std::string> words) {
  const auto heading = listed_as(core_of(words));
  return heading == Heading::name || heading == Heading::first_name ||
         heading == Heading::last_name;
}

std::optional<Heading> heading_of(const std::vector<std::string>& words) {
  const std::string core = core_of(words);
  if (core.empty() && std::ranges::any_of(words, is_for_people)) return Heading::people;
  if (const auto heading = listed_as(core)) return heading;
  const std::span all(words);
  for (std::size_t cut = 1; cut < all.size(); ++cut) {
    if (is_part_of_name(all.first(cut)) && is_part_of_name(all.subspan(cut))) return Heading::name;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Heading> heading_in(std::string_view cell) {
  if (cell.size() > max_heading_bytes) return std::nullopt;
  if (cell == "#") return Heading::other;
  if (const auto heading = heading_of(plain_words(cell))) return heading;
  // A slash may begin another ending or language, as in "Priimek dijaka/-inje".
  const std::size_t slash = cell.find('/');
  if (slash == std::string_view::npos) return std::nullopt;
  return heading_of(plain_words(cell.substr(0, slash)));
}

bool is_also_a_name(std::string_view heading) {
  static const std::set<std::string> given_names = set_of("Ad Adi Emri Mena Neve");
  return given_names.contains(key_of(heading));
}

bool has_heading_word(std::string_view text) {
  // Shorter words are also initials and names, such as "Č" and "Adi".
  constexpr std::size_t min_word_bytes = 4;
  return std::ranges::any_of(plain_words(text), [](const std::string& word) {
    return word.size() >= min_word_bytes && (is_for_people(word) || listed_as(word));
  });
}

}  // namespace parley::accounts
