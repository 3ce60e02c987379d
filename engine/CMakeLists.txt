find_library(CADICAL_LIBRARY cadical REQUIRED)
find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

caffeine_library(engine Boost::headers fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
target_include_directories(caffeine_engine SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(caffeine_engine PRIVATE ${CADICAL_LIBRARY})
target_compile_definitions(caffeine_engine PRIVATE CAFFEINE_VERSION="${PROJECT_VERSION}")
