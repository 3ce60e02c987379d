find_package(CLI11 REQUIRED)

caffeine_library(cli caffeine_workflows)
target_link_libraries(caffeine_cli PRIVATE CLI11::CLI11)
caffeine_optimize_little(cli)

caffeine_embed(caffeine_cli starter_files
  caffeine.toml ${CMAKE_CURRENT_SOURCE_DIR}/starter/caffeine.toml
  models/web-shop.ctw ${PROJECT_SOURCE_DIR}/examples/models/web-shop.ctw
  my_fca.py ${PROJECT_SOURCE_DIR}/adapters/python/example_fca.py
  caffeine_fca.py ${PROJECT_SOURCE_DIR}/adapters/python/caffeine_fca.py)

add_executable(caffeine main.cpp)
target_link_libraries(caffeine PRIVATE caffeine_cli)
