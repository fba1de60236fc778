// The Debian package's service keeps its data in /var/lib/parley, as the user `parley`. This lets a
// coach's commands find that folder, and leave nothing in it that the service cannot change.
#pragma once

#include <filesystem>
#include <string>

namespace parley::cli {

// The data folder of a command that names none: `usual`, unless the package's service is meant.
std::string default_data_folder(const std::string& usual);

// Whether the folder is the service's, and this user may not enter it.
bool is_closed_service_folder(const std::filesystem::path& data);

// If the folder is the service's, root becomes the service's user, and anyone else is refused. The
// process can still read and write the files that its command line names, but no program that it
// starts inherits that. Call it before any thread is started.
void act_as_service_in(const std::filesystem::path& data);

}  // namespace parley::cli
