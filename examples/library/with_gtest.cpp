#include <gtest/gtest.h>

#include <caffeine/locate.hpp>
#include <caffeine/suite.hpp>

#include "encoder.hpp"

const auto settings =
    caffeine::inputs(std::vector<std::string>{"raw", "zip", "xz"}, std::vector{0, 1, 9},
                     std::vector{false, true}, std::vector{1, 100, 4096})
        .named({"format", "level", "streams", "size"})
        .disallow<0, 1>([](const auto& format, int level) { return format == "raw" && level > 0; });

using Encoder = testing::TestWithParam<std::tuple<std::string, int, bool, int>>;

TEST_P(Encoder, RoundTrips) {
  EXPECT_TRUE(std::apply(round_trips, GetParam()))
      << caffeine::explain(settings, GetParam(), round_trips);
}

INSTANTIATE_TEST_SUITE_P(Pairs, Encoder, testing::ValuesIn(caffeine::all_pairs(settings)));
