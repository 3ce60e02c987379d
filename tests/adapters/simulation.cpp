#include "tests/adapters/simulation.hpp"

#include <doctest/doctest.h>

#include <utility>

#include "engine/support/text.hpp"
#include "tests/support/random_models.hpp"

namespace caffeine::testing {

Simulation::Simulation(Briefing briefing, Oracle fails, uint64_t seed)
    : Simulation(std::move(briefing), std::move(fails), fca::Environment{.seed = seed}) {}

Simulation::Simulation(Briefing briefing, Oracle fails, fca::Environment environment)
    : briefing_(std::move(briefing)),
      fails_(std::move(fails)),
      retracts_(environment.retracts),
      replies_(format_briefing(briefing_)),
      session_(stream_, stream_, std::move(environment)) {}

Simulation::Simulation(Briefing briefing, std::vector<Tuple> faults, uint64_t seed)
    : Simulation(
          std::move(briefing),
          [faults = std::move(faults)](const Test& test) { return contains_any(test, faults); },
          seed) {}

Simulation& Simulation::run(std::string_view algorithm, const fca::FcaOptions& options) {
  fca::find_bundled_fca(algorithm)->run(session_, options);
  return *this;
}

std::streamsize Simulation::xsputn(const char* text, std::streamsize size) {
  unflushed_.append(text, size);
  return size;
}

void Simulation::answer(const Test& test) {
  answers.push_back(found);
  if (asked.size() == session_.max_tests()) {
    unanswered = test;
    return;
  }
  asked.push_back(test);
  if (is_untestable(test)) {
    replies_ += skips_ ? "SKIP\n" : "FAIL untestable\n";
  } else {
    replies_ += contains_any(test, briefing_.forbidden) || fails_(test)
                    ? "FAIL " + kind_of(test) + "\n"
                    : "SUCCESS\n";
  }
}

bool Simulation::heed_addition(const Message& message) {
  if (message.type == MessageType::fresh_question) {
    answer(asked_afresh.emplace_back(message.values));
  } else if (message.type == MessageType::rival) {
    rivals.push_back(to_tuple(message.values));
  } else if (message.type == MessageType::retract && retracts_) {
    ++retractions;
    found.clear();
    rivals.clear();
  } else if (message.type == MessageType::accept_skips) {
    skips_ = true;
  } else if (message.type == MessageType::ask_known) {
    for (const auto& [test, result] : known) {
      for (const int value : test) replies_ += std::to_string(value) + ' ';
      replies_ += result.outcome == Outcome::passed ? "SUCCESS\n" : "FAIL\n";
    }
    replies_ += "END\n";
  } else {
    return false;
  }
  return true;
}

int Simulation::sync() {
  const size_t asked_before = asked.size();
  Message message;
  for (const std::string_view line : split(unflushed_, '\n')) {
    if (line.empty()) continue;
    if (unanswered) FAIL_CHECK("after the run had ended, the FCA said: " << line);
    parse_message(line, briefing_.sizes, message);
    if (session_.extended() && heed_addition(message)) continue;
    if (message.type == MessageType::question) {
      answer(message.values);
    } else if (message.type == MessageType::fic) {
      found.push_back(to_tuple(message.values));
    } else if (message.type != MessageType::assumption) {
      FAIL_CHECK("the FCA said: " << line);
    } else if (!message.satisfied) {
      violated.insert(message.text);
    }
  }
  if (asked.size() > asked_before) batch_sizes.push_back(asked.size() - asked_before);
  unflushed_.clear();
  return 0;
}

Simulation::int_type Simulation::underflow() {
  if (replies_.empty()) return traits_type::eof();
  being_read_ = std::exchange(replies_, {});
  setg(being_read_.data(), being_read_.data(), being_read_.data() + being_read_.size());
  return traits_type::to_int_type(being_read_.front());
}

}  // namespace caffeine::testing
