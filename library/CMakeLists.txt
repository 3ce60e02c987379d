# libcaffeine exports only its own interface. So its users need none of our dependencies' headers,
# and may link other versions of most of them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(caffeine_suite SHARED)
caffeine_sources(caffeine_suite ${sources})
target_precompile_headers(caffeine_suite REUSE_FROM caffeine_headers)
add_library(caffeine::suite ALIAS caffeine_suite)
set_target_properties(caffeine_suite PROPERTIES
  OUTPUT_NAME caffeine EXPORT_NAME suite VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_compile_features(caffeine_suite PUBLIC cxx_std_20)
target_include_directories(caffeine_suite PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(caffeine_suite PRIVATE caffeine_workflows)
target_link_options(caffeine_suite PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined)
