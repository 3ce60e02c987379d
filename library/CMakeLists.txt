# libcaffeine is linked from the same objects as the programs, and exports none of their names. So
# its users need none of our dependencies' headers, and may link other versions of most of them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(caffeine_suite SHARED ${sources})
add_library(caffeine::suite ALIAS caffeine_suite)
set_target_properties(
  caffeine_suite caffeine_workflows caffeine_adapters caffeine_importer caffeine_grammar caffeine_engine
  PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
set_target_properties(caffeine_suite PROPERTIES
  OUTPUT_NAME caffeine EXPORT_NAME suite VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_compile_features(caffeine_suite PUBLIC cxx_std_20)
target_include_directories(caffeine_suite PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(caffeine_suite PRIVATE caffeine_workflows)
target_link_options(caffeine_suite PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined)
