find_program(ANTLR_TOOL antlr4 REQUIRED)
find_library(ANTLR_LIBRARY NAMES libantlr4-runtime.a antlr4-runtime REQUIRED)
find_library(ANTLR_SHARED_LIBRARY antlr4-runtime REQUIRED)
find_path(ANTLR_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)

# Each language is <Name>Lexer.g4 and <Name>Parser.g4.
set(generated "")
foreach(language Acts Ctwedge Pict Uvl)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${language})
  add_custom_command(
    OUTPUT ${stem}Lexer.cpp ${stem}Lexer.h ${stem}Parser.cpp ${stem}Parser.h
    COMMAND ${ANTLR_TOOL} -Dlanguage=Cpp -Werror -no-listener -encoding UTF-8 -package caffeine::grammar
            -o ${CMAKE_CURRENT_BINARY_DIR} ${language}Lexer.g4 ${language}Parser.g4
    DEPENDS ${language}Lexer.g4 ${language}Parser.g4
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Generating the ${language} parser"
    VERBATIM)
  list(APPEND generated ${stem}Lexer.cpp ${stem}Parser.cpp)
endforeach()

# One translation unit, since nearly all of the compile time goes to the runtime's headers.
add_library(caffeine_grammar STATIC ${generated})
set_target_properties(caffeine_grammar PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(caffeine_grammar PRIVATE -w -fno-char8_t)
target_include_directories(caffeine_grammar SYSTEM PUBLIC ${ANTLR_INCLUDE_DIR} ${PROJECT_BINARY_DIR})
# Debian's static runtime is not position-independent, so it serves programs alone.
target_link_libraries(caffeine_grammar PUBLIC
  $<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>,${ANTLR_SHARED_LIBRARY},${ANTLR_LIBRARY}>)
add_dependencies(generated_sources caffeine_grammar)
