find_library(CADICAL_LIBRARY cadical REQUIRED)
find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

caffeine_library(engine Boost::headers fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
target_include_directories(caffeine_engine SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(caffeine_engine PRIVATE ${CADICAL_LIBRARY})
target_compile_definitions(caffeine_engine PRIVATE CAFFEINE_VERSION="${PROJECT_VERSION}")

set(letter_cases ${PROJECT_SOURCE_DIR}/cmake/letter_cases.py)
execute_process(COMMAND ${PYTHON} ${letter_cases} OUTPUT_VARIABLE tables COMMAND_ERROR_IS_FATAL ANY)
file(CONFIGURE OUTPUT letter_cases.inc CONTENT "${tables}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${letter_cases})
set_property(SOURCE support/text.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
