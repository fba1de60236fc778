parley_library(sandbox USES base LINKS PkgConfig::seccomp EXCEPT keeper)
target_sources(parley_sandbox PRIVATE keeper/request.cpp)

# One may start with every run of a program, so it is static, which starts fastest. A sanitizer's
# runtime would count towards the program's memory.
file(GLOB keeper_files CONFIGURE_DEPENDS keeper/*.cpp)
add_executable(parley_keeper ${keeper_files})
set_target_properties(parley_keeper PROPERTIES OUTPUT_NAME parley-keeper)
target_include_directories(parley_keeper PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(parley_keeper PRIVATE -fno-sanitize=all)
target_link_options(parley_keeper PRIVATE -static -fno-sanitize=all)
add_dependencies(parley_sandbox parley_keeper)
