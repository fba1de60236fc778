// `parley-server users`. The commands go through the database, so a running server sees them at
// once. Each gives the exit status, or throws with a message for the operator.
#pragma once

#include <filesystem>
#include <string>

namespace parley::cli {

struct UsersOptions {
  std::string file;  // "-" for standard input
  std::string username;
  std::string name;
  bool is_organiser = false;
};

int import_users(const std::filesystem::path& data, const UsersOptions& options);
int add_user(const std::filesystem::path& data, const UsersOptions& options);
int reset_user(const std::filesystem::path& data, const UsersOptions& options);
int revoke_user(const std::filesystem::path& data, const UsersOptions& options);
int list_users(const std::filesystem::path& data, const UsersOptions& options);

}  // namespace parley::cli
