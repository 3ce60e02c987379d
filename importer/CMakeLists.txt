find_package(Iconv REQUIRED)
find_package(pugixml REQUIRED)
find_package(SQLite3 REQUIRED)
find_library(SQLITECPP_LIBRARY SQLiteCpp REQUIRED)
# Only its headers: the shared library is built without TOML 1.1.
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_library(YAML_LIBRARY yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)

caffeine_library(importer caffeine_engine)
target_include_directories(caffeine_importer SYSTEM PRIVATE ${TOML_INCLUDE_DIR})
target_link_libraries(caffeine_importer PRIVATE caffeine_grammar pugixml::pugixml Iconv::Iconv ZLIB::ZLIB
  ${SQLITECPP_LIBRARY} SQLite::SQLite3 ${YAML_LIBRARY})
caffeine_optimize_little(importer config models models/builds models/github)
