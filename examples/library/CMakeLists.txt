# A project of its own, which uses an installed caffeine. Both programs find the encoder's fault.
cmake_minimum_required(VERSION 3.20)
project(encoder_tests CXX)

find_package(caffeine REQUIRED)
find_package(doctest REQUIRED)
find_package(GTest REQUIRED)

add_executable(with_doctest with_doctest.cpp)
target_link_libraries(with_doctest PRIVATE caffeine::suite doctest::doctest)

add_executable(with_gtest with_gtest.cpp)
target_link_libraries(with_gtest PRIVATE caffeine::suite GTest::gtest_main)
