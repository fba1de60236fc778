// A View is what one program may see of the file system, and under which names. Landlock enforces
// it for the contents of files; the keeper asks it about all that Landlock leaves open.
#pragma once

#include <string>

#include "server/sandbox/keeper/request.hpp"

namespace parley::sandbox::keeper {

// A file as the keeper has found it. It stays that file, whatever becomes of its name.
class Found {
 public:
  Found(const std::string& path, bool follows_link);
  Found(const Found&) = delete;
  Found& operator=(const Found&) = delete;
  ~Found();

  bool exists() const { return descriptor_ >= 0; }
  int descriptor() const { return descriptor_; }
  // For a call that takes no descriptor.
  std::string handle() const { return "/proc/self/fd/" + std::to_string(descriptor_); }
  // With no link in it. That of a pipe or a socket does not start with a slash.
  std::string path() const;

 private:
  int descriptor_;
};

class View {
 public:
  explicit View(const Request& request) : request_(request) {}

  // To a path with no link in it.
  Right right_to(const std::string& path) const;
  // Each leaves a path as it is if no alias fits.
  std::string real_path(const std::string& shown) const;
  std::string shown_path(const std::string& real) const;

  // A descriptor for landlock_restrict_self, or -1 with errno set.
  int make_ruleset() const;

 private:
  const Request& request_;
};

}  // namespace parley::sandbox::keeper
