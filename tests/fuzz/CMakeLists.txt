# Needs clang. tests/fuzz/run configures this, with the sanitizers and coverage flags.

# Only the parsers and what they call, so that the rest of the engine is not built a second time.
set(engine ${PROJECT_SOURCE_DIR}/engine)
file(GLOB support CONFIGURE_DEPENDS ${engine}/support/*.cpp ${engine}/model/*.cpp ${engine}/tuples/*.cpp)
list(FILTER support EXCLUDE REGEX "/(big_int|canonical|version)\\.cpp$")
add_library(caffeine_fuzzed STATIC EXCLUDE_FROM_ALL ${support})
target_link_libraries(caffeine_fuzzed PUBLIC
  caffeine_options Boost::headers fmt::fmt nlohmann_json::nlohmann_json ${PCRE2_LIBRARY}
  ${UTF8PROC_LIBRARY})

function(fuzz_target name)
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL entry.cpp ${name}.cpp ${ARGN})
  target_link_libraries(fuzz-${name} PRIVATE caffeine_fuzzed)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endfunction()

fuzz_target(protocol ${engine}/protocol/briefing.cpp ${engine}/protocol/message.cpp)
set(tables delimited spelling suite_reader)
list(TRANSFORM tables REPLACE ".+" "${PROJECT_SOURCE_DIR}/importer/tables/\\0.cpp")
fuzz_target(suites ${tables})

find_package(pugixml REQUIRED)
find_package(Iconv REQUIRED)
file(GLOB_RECURSE models CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/importer/models/*.cpp ${engine}/logic/circuit/*.cpp)
list(APPEND models ${tables} ${PROJECT_SOURCE_DIR}/importer/tables/recorded_table.cpp
  ${PROJECT_SOURCE_DIR}/importer/tables/result_words.cpp)
fuzz_target(models ${models} ${PROJECT_SOURCE_DIR}/importer/config/toml_value.cpp
  ${engine}/program/flags.cpp ${engine}/logic/violations.cpp ${engine}/protocol/message.cpp)
target_link_libraries(fuzz-models PRIVATE
  caffeine_grammar pugixml::pugixml Iconv::Iconv ${YAML_LIBRARY} ${CADICAL_LIBRARY})

find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)
set(importer ${PROJECT_SOURCE_DIR}/importer)
file(GLOB selection CONFIGURE_DEPENDS
  ${importer}/coverage/*.cpp ${importer}/costs/*.cpp ${engine}/selection/*.cpp)
fuzz_target(selection ${selection} ${tables} ${importer}/models/common/source.cpp
  ${importer}/models/common/encoding.cpp ${importer}/models/common/xml.cpp)
target_link_libraries(fuzz-selection PRIVATE
  pugixml::pugixml Iconv::Iconv ZLIB::ZLIB ${SQLITECPP_LIBRARY} SQLite::SQLite3)
