find_package(SQLite3 REQUIRED)
find_library(SQLITECPP_LIBRARY SQLiteCpp REQUIRED)

caffeine_library(storage caffeine_engine)
target_link_libraries(caffeine_storage PRIVATE ${SQLITECPP_LIBRARY} SQLite::SQLite3)
caffeine_optimize_little(storage)
