// Tells from a solution's class files whether its games may share a virtual machine. Java code can
// reach only what its class files name. So one that names nothing but plain parts of the library
// has no state beside its own static fields, and no thread, file, descriptor or reflection.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace parley::languages {

// Of all the classes in `folder`, but for the stub's, which are named as in "parley/Judge".
bool leave_jvm_unchanged(const std::filesystem::path& folder,
                         const std::set<std::string>& stub_classes);

}  // namespace parley::languages
