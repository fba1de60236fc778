# What `cmake --install` and the Debian package hold. The component `programs` is all that running
# needs; `development` is for writing a client in C++. Only the package has `service`.

include(CMakePackageConfigHelpers)

install(TARGETS parley_server parley_client parley_keeper COMPONENT programs)
install(FILES protocol/schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/parley COMPONENT programs)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/parley/web DESTINATION share/parley
  COMPONENT programs OPTIONAL)

install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/parley COMPONENT programs)

install(FILES debian/parley.service debian/parley-backup.service debian/parley-backup.timer
  DESTINATION lib/systemd/system COMPONENT service EXCLUDE_FROM_ALL)
install(FILES debian/server.conf DESTINATION /etc/parley COMPONENT service EXCLUDE_FROM_ALL)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/parley)
install(TARGETS parley_protocol parley_sdk EXPORT parley-targets COMPONENT development)
install(EXPORT parley-targets NAMESPACE parley:: DESTINATION ${package_folder} COMPONENT development)
write_basic_package_version_file(parley-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/parley-config.cmake ${PROJECT_BINARY_DIR}/parley-config-version.cmake
  DESTINATION ${package_folder} COMPONENT development)
foreach(folder protocol client/sdk)
  file(GLOB headers CONFIGURE_DEPENDS ${folder}/*.hpp)
  install(FILES ${headers}
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/parley/${folder} COMPONENT development)
endforeach()
# The one header of tl::expected, which is in the public domain, so that a client needs no package.
find_file(PARLEY_EXPECTED_HEADER tl/expected.hpp REQUIRED)
install(FILES ${PARLEY_EXPECTED_HEADER}
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/parley/tl COMPONENT development)

file(STRINGS scripts/packages/runtime.txt runtime_packages REGEX "^[^#]")
list(APPEND runtime_packages adduser)
list(JOIN runtime_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
file(STRINGS scripts/packages/judge.txt judge_packages REGEX "^[^#]")
list(JOIN judge_packages ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
file(STRINGS scripts/packages/languages.txt suggested REGEX "^[^#]")
list(TRANSFORM suggested REPLACE "^[a-z]+ (.*)$" "\\1")
string(REPLACE " " ";" suggested "${suggested}")
list(REMOVE_ITEM suggested ${judge_packages})
list(APPEND suggested libboost-url1.81-dev libfmt-dev libssl-dev nlohmann-json3-dev)
list(JOIN suggested ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
set(CPACK_INSTALL_CMAKE_PROJECTS
  ${PROJECT_BINARY_DIR} parley ALL / ${PROJECT_BINARY_DIR} parley service /)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/debian/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Parley project")
set(CPACK_PACKAGE_DESCRIPTION "The judge server, its command-line client and a C++ client library.")
set(CPACK_STRIP_FILES ON)
include(CPack)
