find_package(ZLIB REQUIRED)
find_file(CHART_JS chart.min.js REQUIRED
  PATHS /usr/share/javascript/chart.js
  PATH_SUFFIXES node_modules/chart.js/dist)

caffeine_library(analysis caffeine_engine)
target_link_libraries(caffeine_analysis PRIVATE ZLIB::ZLIB)
caffeine_optimize_little(analysis dashboard)

set(web ${CMAKE_CURRENT_SOURCE_DIR}/dashboard/web)
file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${web} ${web}/*.html ${web}/*.css ${web}/*.js)
foreach(name IN LISTS names)
  list(APPEND assets ${name} ${web}/${name})
endforeach()
caffeine_embed(caffeine_analysis dashboard_assets ${assets} chart.min.js ${CHART_JS})

set(figures ${CMAKE_CURRENT_SOURCE_DIR}/figures)
file(GLOB names CONFIGURE_DEPENDS RELATIVE ${figures} ${figures}/*.py)
foreach(name IN LISTS names)
  list(APPEND scripts ${name} ${figures}/${name})
endforeach()
caffeine_embed(caffeine_analysis figure_scripts ${scripts})

set_property(SOURCE figures/drawing.cpp PROPERTY COMPILE_DEFINITIONS FIGURE_PYTHON="${PYTHON}")
