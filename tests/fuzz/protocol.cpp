#include <sstream>

#include "engine/protocol/briefing.hpp"
#include "engine/protocol/message.hpp"
#include "engine/support/text.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace caffeine::testing {
namespace {

void check_message(std::string_view line, std::span<const int> sizes, Message& message) {
  using enum MessageType;
  parse_message(line, sizes, message);
  const bool is_test = message.type == question || message.type == fresh_question;
  if (!is_test && message.type != fic && message.type != rival) return;
  require(message.values.size() == sizes.size(), "a message has a value for each parameter");
  for (size_t i = 0; i < sizes.size(); ++i) {
    const int value = message.values[i];
    require(value >= (is_test ? 0 : unset) && value < sizes[i], "values are in range");
  }
}

}  // namespace

void fuzz(std::string_view input) {
  Message message;
  for (const std::string_view line : split(input, '\n')) {
    check_message(line, std::vector{2, 3, 1, 1000}, message);
    parse_reply(line);
  }
  std::istringstream stream{std::string(input)};
  const Briefing briefing = read_briefing(stream);
  for (const BriefingForm form : {BriefingForm::full, BriefingForm::compact}) {
    std::istringstream again(format_briefing(briefing, form));
    require(read_briefing(again) == briefing, "a briefing reads back as it was written");
  }
}

}  // namespace caffeine::testing
