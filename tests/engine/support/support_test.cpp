#include <doctest/doctest.h>

#include "engine/support/error.hpp"
#include "engine/support/quoting.hpp"
#include "engine/support/random.hpp"
#include "engine/support/text.hpp"
#include "engine/support/units.hpp"
#include "tests/support/awkward_text.hpp"

namespace caffeine {

using namespace std::chrono_literals;
using testing::awkward_text;

TEST_CASE("lengths of time") {
  CHECK(parse_duration("90s") == 90s);
  CHECK(parse_duration("1h 30m") == 90min);
  CHECK(parse_duration("PT15M") == 15min);
  CHECK(parse_duration("P1DT0.5S") == 24h + 500ms);
  CHECK(parse_duration("2") == 2s);
  CHECK(format_duration(3690s) == "1h1m30s");
  for (const char* bad : {"", "0s", "-1s", "P1M", "5 parsecs", "1h30", "1e99s"})
    CHECK_THROWS_AS(parse_duration(bad), InputError);
}

TEST_CASE("letter cases in any alphabet") {
  CHECK(fold_case("AZ@[az ÄŸ ДΣ İ 𐐀 字") == "az@[az äÿ дσ i 𐐨 字");
  CHECK(upper_case("az`{AZ äÿ дς ß ᾳ 𐐨 字") == "AZ`{AZ ÄŸ ДΣ ẞ ᾼ 𐐀 字");
}

TEST_CASE("amounts of memory") {
  CHECK(parse_bytes("8GiB") == uint64_t{8} << 30);
  CHECK(parse_bytes("1.5 m") == 3 << 19);
  CHECK(parse_bytes("2GB") == 2'000'000'000);
  CHECK_THROWS_AS(parse_bytes("lots"), InputError);
}

TEST_CASE("suggestions") {
  const std::vector<std::string> names{"Disk", "Raid", "Größe"};
  CHECK(closest("Dsik", names) == "Disk");
  CHECK(closest("GRÖßE", names) == "Größe");
  CHECK(closest("Memory", names) == std::nullopt);
}

TEST_CASE("any words survive a shell line") {
  Random random(2);
  for (int round = 0; round < 2000; ++round) {
    const std::vector<std::string> words{awkward_text(random), awkward_text(random)};
    REQUIRE(split_words(shell_line(words)) == words);
  }
  CHECK(split_words(R"(a "b \" \c" d\ e '')") ==
        std::vector<std::string>{"a", R"(b " \c)", "d e", ""});
}

}  // namespace caffeine
