parley_library(judge
  build_shelf.cpp cgroup.cpp fair_queue.cpp findings.cpp job.cpp judge.cpp pool.cpp sandbox.cpp
  syscall_filter.cpp workshop.cpp)
target_link_libraries(parley_judge
  PUBLIC parley::game parley::runner PRIVATE PkgConfig::seccomp spdlog::spdlog Threads::Threads)
