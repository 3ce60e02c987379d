file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(grow-catalogue EXCLUDE_FROM_ALL)
caffeine_sources(grow-catalogue ${sources})
target_link_libraries(grow-catalogue PRIVATE caffeine_engine)
