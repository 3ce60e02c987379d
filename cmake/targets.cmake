# What all of our own targets have in common.

option(CAFFEINE_WERROR "Treat warnings as errors" OFF)
set(CAFFEINE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

if(CAFFEINE_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-Og -g1 -D_GLIBCXX_ASSERTIONS")
  add_compile_options(-fsanitize=${CAFFEINE_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${CAFFEINE_SANITIZE})
endif()
if(CAFFEINE_SANITIZE STREQUAL "thread")
  # GCC warns that the sanitizer ignores Asio's fences. That can add false reports, but hides none.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
endif()
add_link_options(LINKER:--as-needed)

# libcaffeine is linked from the same objects as the programs, and exports none of their names.
add_compile_options(-fPIC)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

add_library(caffeine_options INTERFACE)
target_include_directories(caffeine_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(caffeine_options INTERFACE
  -Wall -Wextra -Wshadow
  -Wno-missing-field-initializers  # Designated initializers leave the rest at their defaults.
  -ffp-contract=off                # Seeded results are the same on every processor.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>  # False alarms inside GCC 12's own headers.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>  # Takes the files of a unity build for headers.
  $<$<BOOL:${CAFFEINE_WERROR}>:-Werror>)

# Most of a compiler's time goes to libraries' headers. So those that nearly every file needs are
# precompiled, once for all targets.
file(CONFIGURE OUTPUT no_code.cpp CONTENT "")
add_library(caffeine_headers OBJECT ${PROJECT_BINARY_DIR}/no_code.cpp)
target_link_libraries(caffeine_headers PRIVATE caffeine_options fmt::fmt nlohmann_json::nlohmann_json)
target_precompile_headers(caffeine_headers PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp)

# Adds the sources so that those of one folder are compiled as one text, in the engine and the
# adapters together with its subfolders. A name in an unnamed namespace must be unique in that text.
function(caffeine_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(REGEX REPLACE "^((engine|adapters)/[^/]+)/.*" "\\1" folder ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
  endforeach()
endfunction()

# Every .cpp file in and below this folder but main.cpp, as the library caffeine_<name>.
function(caffeine_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(caffeine_${name} STATIC)
  caffeine_sources(caffeine_${name} ${sources})
  target_precompile_headers(caffeine_${name} REUSE_FROM caffeine_headers)
  target_link_libraries(caffeine_${name} PUBLIC caffeine_options ${ARGN})
endfunction()

# Halves the compile time of a library, or of some of its folders, where little time is spent.
function(caffeine_optimize_little name)
  set(option $<$<CONFIG:Release>:-Og>)
  if(NOT ARGN)
    target_compile_options(caffeine_${name} PRIVATE ${option})
  endif()
  foreach(folder IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER ${name}/${folder} group)
    set(unity ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/caffeine_${name}.dir/Unity/unity_${group}_cxx.cxx)
    set_property(SOURCE ${unity} APPEND PROPERTY COMPILE_OPTIONS ${option})
  endforeach()
endfunction()

# Gives the target a function `std::span<const EmbeddedFile> <function>()`. The other arguments are
# pairs: the name that a file gets there, and its path.
function(caffeine_embed target function)
  set(entries "")
  while(ARGN)
    list(POP_FRONT ARGN name path)
    file(READ ${path} content)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    string(APPEND entries "      {\"${name}\", R\"embedded(${content})embedded\"},\n")
  endwhile()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${source} @ONLY)
  target_sources(${target} PRIVATE ${source})
endfunction()
