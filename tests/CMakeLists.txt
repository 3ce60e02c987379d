find_package(doctest REQUIRED)

# Tests are compiled with little optimization, since the code under test is in the libraries.
add_library(caffeine_test_support OBJECT EXCLUDE_FROM_ALL)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
target_sources(caffeine_test_support PRIVATE ${support})
target_link_libraries(caffeine_test_support PUBLIC caffeine_engine doctest::doctest)
target_compile_options(caffeine_test_support PUBLIC -Og)
target_compile_definitions(caffeine_test_support PUBLIC
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)

set_source_files_properties(analysis/statistics/rank_tests_test.cpp PROPERTIES
  COMPILE_DEFINITIONS CAFFEINE_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")

# One program per folder, such as test-importer.
add_custom_target(tests)
foreach(part engine importer adapters analysis storage)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${part}/*.cpp)
  if(sources)
    add_executable(test-${part} EXCLUDE_FROM_ALL)
    caffeine_sources(test-${part} ${sources})
    target_precompile_headers(test-${part} REUSE_FROM caffeine_headers)
    target_link_libraries(test-${part} PRIVATE caffeine_test_support caffeine_${part})
    add_dependencies(tests test-${part})
  endif()
endforeach()

# Through the installed headers alone, with the plain enumerators beside them.
file(GLOB sources CONFIGURE_DEPENDS library/*.cpp)
add_executable(test-library EXCLUDE_FROM_ALL)
caffeine_sources(test-library ${sources})
target_link_libraries(test-library PRIVATE caffeine_test_support caffeine::suite)
add_dependencies(tests test-library)

# The selection benchmark's rival, optimized as the product is.
add_executable(plain-select EXCLUDE_FROM_ALL bench/plain_select.cpp)
target_link_libraries(plain-select PRIVATE caffeine_options)

# The large models' suites are checked by a program that shares no code with the product.
add_executable(plain-check EXCLUDE_FROM_ALL bench/plain_check.cpp)
target_include_directories(plain-check SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR})
target_link_libraries(plain-check PRIVATE caffeine_options ${CADICAL_LIBRARY})

add_executable(plain-array-check EXCLUDE_FROM_ALL bench/plain_array_check.cpp)
target_link_libraries(plain-array-check PRIVATE caffeine_options)

add_executable(trace-probe EXCLUDE_FROM_ALL bench/trace_probe.cpp)
target_link_libraries(trace-probe PRIVATE caffeine_engine)
add_custom_target(benchmarks DEPENDS grow-catalogue plain-array-check plain-check plain-select trace-probe)

option(CAFFEINE_FUZZ "Define the fuzz targets" OFF)
if(CAFFEINE_FUZZ)
  add_subdirectory(fuzz)
endif()
