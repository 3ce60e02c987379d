#include "analysis/report/trace_export.hpp"

#include <nlohmann/json.hpp>
#include <ostream>
#include <utility>

#include "engine/support/json.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

Json dense(std::span<const Tuple> tuples, size_t parameter_count) {
  Json list = Json::array();
  for (const Tuple& tuple : tuples) list.emplace_back(to_partial_test(tuple, parameter_count));
  return list;
}

Json faults_of(const Problem& problem) {
  Json faults = Json::array();
  for (const Rule& fault : problem.faults) {
    faults.push_back({{"name", fault.name},
                      {"kind", problem.anonymous ? "" : fault.reply()},
                      {"probability", fault.probability},
                      {"tuples", dense(fault.tuples, problem.sizes.size())}});
    if (fault.split) faults.back()["split"] = *fault.split;
  }
  return faults;
}

Json to_json(const TestResult& row) {
  return {{"test", row.test},
          {"failed", row.result.outcome == Outcome::failed},
          {"kind", row.result.kind}};
}

Json to_json(std::span<const TestResult> table) {
  Json rows;
  for (const TestResult& row : table) rows.push_back(to_json(row));
  return rows;
}

Json to_json(const Exchange& exchange) {
  const Message& message = exchange.message;
  if (message.type == MessageType::offer) return {};
  if (is_question(message.type)) return {{"test", message.values}, {"reply", exchange.reply}};
  if (message.type == MessageType::fic) return {{"fic", message.values}};
  if (message.type == MessageType::rival) return {{"rival", message.values}};
  if (message.type == MessageType::assumption)
    return {{"assumption", message.text}, {"satisfied", message.satisfied}};
  return {{"request", trim(exchange.said)}};
}

}  // namespace

void write_trace_line(std::ostream& out, const ScoredRun& entry, const Problem& problem,
                      std::string_view transcript, std::string_view log) {
  const Slot& slot = entry.slot;
  const Run& run = entry.run;
  const Conditions& conditions = run.conditions;
  const size_t width = problem.sizes.size();
  std::string head =
      to_text({{"run", run.id},
               {"model", slot.model},
               {"scenario", slot.scenario},
               {"algorithm", slot.algorithm},
               {"constrained", slot.constrained},
               {"iteration", slot.iteration},
               {"state", name_of(run.status.state)},
               {"reason", run.status.reason},
               {"command", run.command},
               {"seed", run.seed},
               {"strength", problem.strength},
               {"sizes", problem.sizes},
               {"forbidden", dense(forbidden_tuples(problem), width)},
               {"real", dense(real_fics(problem), width)},
               {"faults", faults_of(problem)},
               {"cancel", problem.cancellations},
               {"anonymous", problem.anonymous},
               {"noise", problem.noise},
               {"noise_like", problem.noise_like},
               {"defaults", problem.defaults.empty() ? Json() : Json(problem.defaults)},
               {"table", to_json(problem.table)},
               {"max_tests", conditions.max_tests ? Json(*conditions.max_tests) : Json()},
               {"out_of_tests", run.status.ended_by == Limit::tests},
               {"start", name_of(conditions.start)},
               {"log", log}});
  head.pop_back();  // The long lists follow as a stream.
  out << head;
  const auto write_list = [&](const char* name, const auto& item_of) {
    out << ",\"" << name << "\":[";
    const char* separator = "";
    for_each_exchange(transcript, problem.sizes, [&](const Exchange& exchange) {
      if (const Json item = item_of(exchange); !item.is_null())
        out << std::exchange(separator, ",") << to_text(item);
      return true;
    });
    out << ']';
  };
  Json offered = Json::array();
  for_each_exchange(transcript, problem.sizes, [&](const Exchange& exchange) {
    if (exchange.message.type == MessageType::offer)
      offered.push_back(to_json(TestResult{exchange.message.values, exchange.result()}));
    return true;
  });
  Json found = Json::array();
  for (const Tuple& fic : final_answer(transcript, problem.sizes).fics)
    found.push_back(to_partial_test(fic, problem.sizes.size()));
  out << ",\"found\":" << to_text(found);
  out << ",\"offered\":" << to_text(offered);
  write_list("kinds", [](const Exchange& exchange) {
    return is_question(exchange.message.type) ? Json(exchange.result().kind) : Json();
  });
  write_list("dialogue", [](const Exchange& exchange) { return to_json(exchange); });
  out << "}\n";
}

std::string describe(const Model& model, const Exchange& exchange) {
  using enum MessageType;
  const MessageType type = exchange.message.type;
  const bool has_reply = is_question(type) || type == offer;
  if (!has_reply && type != fic && type != rival) return printable(trim(exchange.said));
  const std::string mark = type == question         ? "? "
                           : type == fresh_question ? "?? "
                           : type == fic            ? "! "
                           : type == offer          ? "= "
                                                    : "@ RIVAL ";
  const std::string line = mark + describe(model, to_tuple(exchange.message.values));
  return has_reply ? line + std::string(reply_mark) + std::string(exchange.reply) : line;
}

}  // namespace caffeine
