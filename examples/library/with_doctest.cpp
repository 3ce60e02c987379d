#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include <caffeine/locate.hpp>
#include <caffeine/suite.hpp>

#include "encoder.hpp"

TEST_CASE("low levels survive a round trip") {
  for (const auto& test : caffeine::all_pairs({"raw", "zip"}, {0, 1}, {false, true}, {1, 4096})) {
    CHECK(std::apply(round_trips, test));
  }
}

TEST_CASE("all levels survive a round trip") {
  const auto settings =
      caffeine::inputs({"raw", "zip", "xz"}, {0, 1, 9}, {false, true}, {1, 100, 4096})
          .named({"format", "level", "streams", "size"})
          .require("format = raw => level = 0");
  const auto found = caffeine::locate(settings, round_trips);
  CHECK_MESSAGE(found.passed(), found);
}
