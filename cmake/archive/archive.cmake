# The target `archive`: a .tar.gz and a wheel whose programs are linked statically, and so run on
# any Linux. It takes Debian's static libraries and notices.

find_library(PUGIXML_STATIC_LIBRARY libpugixml.a)
if(CAFFEINE_SANITIZE OR NOT PUGIXML_STATIC_LIBRARY OR NOT ANTLR_LIBRARY MATCHES "^/usr/lib/.*\\.a$")
  return()
endif()

# Debian has this only as a shared library, so it is compiled from its headers.
add_library(static_libraries STATIC EXCLUDE_FROM_ALL cmake/archive/fmt.cpp)

# Our libraries are named as files, since as targets they would bring shared libraries along.
# The linker warns of dlopen in SQLite, which calls it only for extensions; we load none.
function(static_program name)
  add_executable(${name}-static EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${name}>)
  set_target_properties(${name}-static PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY static LINKER_LANGUAGE CXX)
  add_dependencies(${name}-static ${name})
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_FILE:caffeine_\\0>")
  target_link_options(${name}-static PRIVATE -static-pie)
  target_link_libraries(${name}-static PRIVATE ${ARGN} static_libraries
    ${ANTLR_LIBRARY} ${CADICAL_LIBRARY} ${SQLITECPP_LIBRARY} ${PUGIXML_STATIC_LIBRARY}
    pcre2-8 sqlite3 utf8proc yaml-cpp z)
  install(TARGETS ${name}-static RUNTIME COMPONENT static EXCLUDE_FROM_ALL)
endfunction()

static_program(caffeine cli workflows importer grammar adapters analysis storage engine)
static_program(caffeine-fca adapters engine)

# This machine's Python says nothing of the user's, so figures are drawn by the one on PATH.
target_sources(caffeine-static PRIVATE analysis/figures/drawing.cpp)
target_compile_definitions(caffeine-static PRIVATE FIGURE_PYTHON="python3")
target_link_libraries(caffeine-static PRIVATE caffeine_options)

foreach(package libc6 libstdc++6 libfmt-dev libpcre2-dev libpugixml-dev libsqlite3-dev
    libutf8proc-dev libyaml-cpp-dev zlib1g-dev)
  install_notice(${package} COMPONENT static EXCLUDE_FROM_ALL)
endforeach()
# The notices refer to these, and other systems do not have them.
install(DIRECTORY /usr/share/common-licenses DESTINATION ${documents}/third-party
  COMPONENT static EXCLUDE_FROM_ALL)
install(FILES LICENSE DESTINATION ${documents} COMPONENT static EXCLUDE_FROM_ALL)

add_custom_target(archive
  COMMAND ${CMAKE_CURRENT_LIST_DIR}/pack.sh
          caffeine-fca-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR} ${documents}
  DEPENDS caffeine-static caffeine-fca-static manual
  VERBATIM)
add_dependencies(tests archive)
