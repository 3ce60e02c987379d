cmake_minimum_required(VERSION 3.25)
project(caffeine VERSION 1.0.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(Boost 1.81 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
# The one that was installed with matplotlib: that of CMAKE_PREFIX_PATH, else the system's.
find_program(PYTHON python3 REQUIRED HINTS /usr/bin)

include(GNUInstallDirs)
include(cmake/targets.cmake)

# What must exist before the sources can be linted.
add_custom_target(generated_sources)

# Includes point one way, from each folder to those above it. tests/test_layout.py checks that.
foreach(folder engine grammar importer adapters analysis storage workflows library cli tests
    scripts/catalogue)
  add_subdirectory(${folder})
endforeach()

include(cmake/packaging.cmake)
include(cmake/archive/archive.cmake)
