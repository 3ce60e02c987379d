# `cmake --install`, and the Debian package. Debian has an unrelated package called caffeine.

set(share ${CMAKE_INSTALL_DATADIR}/caffeine-fca)
set(documents ${CMAKE_INSTALL_DATADIR}/doc/caffeine-fca)

function(install_notice package)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION ${documents}/third-party RENAME ${package} ${ARGN})
endfunction()

add_custom_command(
  OUTPUT caffeine.1 caffeine.bash
  COMMAND caffeine manual > caffeine.1
  COMMAND caffeine completion > caffeine.bash
  DEPENDS caffeine)
add_custom_target(manual ALL DEPENDS caffeine.1 caffeine.bash)

# The archive has these too.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME common)
install(FILES ${PROJECT_BINARY_DIR}/caffeine.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/caffeine.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME caffeine)
install(FILES adapters/python/caffeine_fca.py DESTINATION lib/python3/dist-packages)
install(DIRECTORY library/python/caffeine_pytest DESTINATION lib/python3/dist-packages
  PATTERN __pycache__ EXCLUDE)
install(FILES adapters/python/example_fca.py DESTINATION ${share}/examples)
install(DIRECTORY examples DESTINATION ${share} USE_SOURCE_PERMISSIONS
  PATTERN __pycache__ EXCLUDE PATTERN "*.db*" EXCLUDE PATTERN "*.html" EXCLUDE)
install(DIRECTORY docs DESTINATION ${documents})
install(FILES benchmarks/README.md DESTINATION ${documents}/benchmarks)
install(FILES README.md CHANGELOG.md THIRD_PARTY.md DESTINATION ${documents})
install(FILES LICENSE DESTINATION ${documents} RENAME copyright)

# The licences of what is compiled in, as the packages that we built with state them.
foreach(package libantlr4-runtime-dev libboost1.81-dev libboost-dev libcadical-dev libcli11-dev
    libjs-chart.js libsqlitecpp-dev libtomlplusplus-dev libxxhash-dev nlohmann-json3-dev)
  install_notice(${package} OPTIONAL)
endforeach()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME dynamic)
install(TARGETS caffeine caffeine-fca)

# The library. Neither its CMake package nor its pkg-config file holds a prefix, so it can be moved.
include(CMakePackageConfigHelpers)
set(cmake_package ${CMAKE_INSTALL_LIBDIR}/cmake/caffeine)
install(TARGETS caffeine_suite EXPORT caffeine-config INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY library/include/ TYPE INCLUDE)
install(EXPORT caffeine-config NAMESPACE caffeine:: DESTINATION ${cmake_package})
write_basic_package_version_file(caffeine-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/caffeine-config-version.cmake DESTINATION ${cmake_package})
file(RELATIVE_PATH include_from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(library/caffeine.pc.in caffeine.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/caffeine.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_PACKAGE_NAME caffeine-fca)
set(CPACK_PACKAGE_CONTACT "The caffeine contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "compare fault characterization algorithms")
set(CPACK_PACKAGE_DESCRIPTION "\
Runs fault characterization algorithms on combinatorial test models and scores
them exactly. Also generates covering arrays, selects tests by branch coverage,
and finds the combinations of options under which a real program fails.
A C++ library and a pytest module bring covering arrays into unit tests.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_CONFLICTS caffeine)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "python3, python3-matplotlib")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "slurm-client, python3-pytest")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)  # Also has the package run ldconfig.
include(CPack)
