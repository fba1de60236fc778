parley_library(store
  attempts.cpp backup.cpp data_folder.cpp database.cpp guest_quota.cpp journal.cpp migrations.cpp
  sessions.cpp store.cpp uploads.cpp wal_limit.cpp)
target_link_libraries(parley_store
  PUBLIC parley::game parley::runner PRIVATE SQLite::SQLite3 spdlog::spdlog Threads::Threads)
file(GLOB steps CONFIGURE_DEPENDS schema/*.sql)
parley_embed(parley_store ${steps})
