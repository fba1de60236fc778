parley_tests(parley::tasks parley::adapter)

file(GLOB solutions CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/client/solutions/*/*/*.cpp)
list(FILTER solutions EXCLUDE REGEX "/accepted/reference\\.cpp$")
parley_solutions(tasks_tests other_solutions ${solutions})
