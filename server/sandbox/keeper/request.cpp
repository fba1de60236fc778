#include "server/sandbox/keeper/request.hpp"

#include <utility>

namespace parley::sandbox::keeper {
namespace {

// Each item is one of these, a word, and a NUL.
enum Tag : char {
  working = 'w',
  scratch = 's',
  word = 'c',
  setting = 'e',
  shown = 'a',
  real = 'r'
};
constexpr char first_right = '0';

}  // namespace

std::string text_of(const Request& request) {
  std::string text;
  const auto add = [&](int tag, const std::string& item) {
    text.append(1, static_cast<char>(tag)).append(item, 0, item.find('\0')).append(1, '\0');
  };
  add(working, request.working_folder);
  add(scratch, request.scratch_folder);
  for (const std::string& item : request.command) add(word, item);
  for (const std::string& item : request.environment) add(setting, item);
  for (const Grant& grant : request.grants)
    add(first_right + static_cast<int>(grant.right), grant.path);
  for (const Alias& alias : request.aliases) {
    add(shown, alias.shown);
    add(real, alias.real);
  }
  return text;
}

Request request_from(const RequestHead& head, std::string_view text) {
  Request request{head};
  while (!text.empty()) {
    const char tag = text.front();
    std::string item(text.substr(1, text.find('\0') - 1));
    text.remove_prefix(item.size() + 2);
    switch (tag) {
      case working:
        request.working_folder = std::move(item);
        break;
      case scratch:
        request.scratch_folder = std::move(item);
        break;
      case word:
        request.command.push_back(std::move(item));
        break;
      case setting:
        request.environment.push_back(std::move(item));
        break;
      case shown:
        request.aliases.push_back({std::move(item)});
        break;
      case real:
        request.aliases.back().real = std::move(item);
        break;
      default:
        request.grants.push_back({static_cast<Right>(tag - first_right), std::move(item)});
    }
  }
  return request;
}

}  // namespace parley::sandbox::keeper
