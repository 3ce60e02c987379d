#include "adapters/common/tester.hpp"

#include <fmt/core.h>

#include "engine/suite/greedy/gnd.hpp"
#include "engine/suite/greedy/ipog.hpp"
#include "engine/support/error.hpp"

namespace caffeine::fca {

Tester::Tester(Session& session, const FcaOptions& options)
    : session_(&session),
      options_(options),
      validity_(validity_of(session.briefing())),
      random_(session.seed()),
      passing_(sizes()),
      failing_(sizes()) {
  if (session.given() == Start::none) return;
  for (const auto& [test, result] :
       options.reads_kinds ? session.ask_known_kinds() : session.ask_known()) {
    if (validity_.allows(test) && given_.insert(test).second) record(test, result);
  }
}

bool Tester::fails(const Test& test) {
  const auto known = failed_.find(test);
  return known == failed_.end() ? fails_uncached(test) : known->second;
}

void Tester::run(std::span<const Test> tests) {
  std::set<Test> seen;
  std::vector<Test> batch;
  for (const Test& test : tests) {
    if (!has_run(test) && seen.insert(test).second) batch.push_back(test);
  }
  fail_uncached(batch);
}

bool Tester::fails_uncached(const Test& test) {
  return given_.contains(test) ? failed_.at(test) : record(test, session_->ask(test));
}

std::vector<bool> Tester::fail_uncached(std::span<const Test> tests) {
  std::vector<bool> failed;
  const auto is_given = [&](const Test& test) { return given_.contains(test); };
  for (auto next = tests.begin(); next != tests.end();) {
    const auto given = std::find_if(next, tests.end(), is_given);
    session_->ask_all({next, given}, [&](const Test& test, const Result& result) {
      failed.push_back(record(test, result));
    });
    for (next = given; next != tests.end() && is_given(*next); ++next)
      failed.push_back(failed_.at(*next));
  }
  return failed;
}

std::vector<Test> Tester::opening_suite() {
  if (session_->given() != Start::none) return {};
  return options_.generator == Generator::ipog ? ipog(validity_, strength())
                                               : gnd(validity_, strength(), random_.next());
}

Test Tester::shifted(Test test, const BitSet& parameters) const {
  for (const int parameter : members(parameters))
    test[parameter] = (test[parameter] + 1) % sizes()[parameter];
  return test;
}

void Tester::report(const Tuple& fic) {
  if (!proposed_.empty()) return report_all({&fic, 1});
  if (reported_.insert(fic).second) session_->report(reported_in_order_.emplace_back(fic));
}

bool Tester::report_unless_passed(const Tuple& fic) {
  const bool has_passed = passing_.any_contains(fic);
  if (has_passed) {
    announce_violated("A6");
  } else {
    report(fic);
  }
  return !has_passed;
}

void Tester::report_all(std::span<const Tuple> fics) {
  for (const Tuple& fic : fics) {
    if (reported_.insert(fic).second) reported_in_order_.push_back(fic);
  }
  proposed_.clear();
  session_->revise(reported_in_order_);
}

void Tester::propose(std::vector<Tuple> fics) {
  proposed_ = std::move(fics);
  if (!session_->may_propose(reported_.size() + proposed_.size())) return;
  std::vector<Tuple> answer = reported_in_order_;
  std::ranges::copy_if(proposed_, std::back_inserter(answer),
                       [&](const Tuple& fic) { return !reported_.contains(fic); });
  session_->propose(std::move(answer));
}

void Tester::report_unfinished() {
  std::vector<Tuple> fics = proposed_;
  const auto is_in_held = [&](const Tuple& fic) { return is_subtuple(fic, held_); };
  if (!held_.empty() && std::ranges::none_of(reported_, is_in_held) &&
      std::ranges::none_of(proposed_, is_in_held))
    fics.push_back(held_);
  if (fics.empty()) return;
  std::erase_if(fics, [&](const Tuple& fic) { return passing_.any_contains(fic); });
  report_all(fics);
}

void Tester::start_over() {
  for (const auto& [test, failed] : failed_) given_.insert(test);
  validity_ = validity_of(session_->briefing());  // ICT forbids what it finds.
  reported_in_order_ = session_->standing();
  std::erase_if(reported_in_order_, [&](const Tuple& fic) { return passing_.any_contains(fic); });
  reported_ = {reported_in_order_.begin(), reported_in_order_.end()};
  held_.clear();
  report_all({});
}

bool Tester::is_explained(TestView test) const {
  return std::ranges::any_of(reported_, [&](const Tuple& fic) { return contains(test, fic); });
}

void Tester::assume_no_constraints() {
  if (!options_.valid_only) session_->announce("A7", !session_->briefing().has_constraints());
}

bool Tester::record(const Test& test, const Result& result) {
  const bool failed = result.outcome != Outcome::passed;
  if (failed && options_.reads_kinds) kinds_.emplace(test, result.kind);
  const auto [entry, is_new] = failed_.emplace(test, failed);
  if (is_new) (failed ? failing_ : passing_).add(test);
  if (entry->second != failed) announce_violated("A1");
  return failed;
}

void require_report_fits(uint64_t count) {
  if (count <= most_reported) return;
  throw LimitError(
      fmt::format("more than {} tuples are suspicious, too many to report", most_reported));
}

}  // namespace caffeine::fca
