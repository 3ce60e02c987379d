find_package(pugixml REQUIRED)
find_package(SQLite3 REQUIRED)
find_library(SQLITECPP_LIBRARY SQLiteCpp REQUIRED)
find_package(tomlplusplus REQUIRED)
find_library(YAML_LIBRARY yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)

caffeine_library(importer caffeine_engine)
target_link_libraries(caffeine_importer PRIVATE caffeine_grammar pugixml::pugixml tomlplusplus::tomlplusplus ZLIB::ZLIB
  ${SQLITECPP_LIBRARY} SQLite::SQLite3 ${YAML_LIBRARY})
caffeine_optimize_little(importer config models models/builds)
