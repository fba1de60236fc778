// A series is the backups that `backup --keep` makes of one data folder. Their names end in a mark
// of that folder, so neither a backup made by hand nor one of another data folder is ever deleted.
// A folder that was started afresh or restored is another.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "server/base/clock.hpp"
#include "server/store/data_folder.hpp"

namespace parley::store {

std::string name_in_series(const DataFolder& folder, base::Time now);

// Of the series beside `newest`, keeps that one and the latest others, `count` in all. So it stays
// even if the clock has gone back.
void trim_series(const std::filesystem::path& newest, std::size_t count);

}  // namespace parley::store
