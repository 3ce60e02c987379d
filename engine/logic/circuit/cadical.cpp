#include "engine/logic/circuit/cadical.hpp"

#include <cadical.hpp>

#include "engine/support/stop.hpp"

namespace caffeine {

/// CaDiCaL does not tell its work, so that is estimated from its clauses, conflicts and variables.
class Cadical::StoppableSat : public CaDiCaL::Terminator,
                              public CaDiCaL::Learner,
                              public CaDiCaL::Solver {
 public:
  StoppableSat(std::function<bool()> must_stop, std::function<void(uint64_t)> on_work)
      : report_work(std::move(on_work)), must_stop_(std::move(must_stop)) {
    connect_terminator(this);
    connect_learner(this);
  }
  bool terminate() override { return must_stop_ && must_stop_(); }

  /// Is called once for each conflict.
  bool learning(int /*size*/) override {
    report_work(1000 + variables / 4);
    return false;
  }
  void learn(int /*literal*/) override {}

  std::function<void(uint64_t)> report_work;
  uint64_t variables = 0;

 private:
  std::function<bool()> must_stop_;
};

Cadical::Cadical(std::function<bool()> must_stop, std::function<void(uint64_t)> on_work)
    : sat_(std::make_unique<StoppableSat>(std::move(must_stop), std::move(on_work))) {
  sat_->set("quiet", 1);
  sat_->set("lucky", 0);    // It would ignore the preferred values.
  sat_->set("profile", 0);  // It asks the kernel for the time in every call.
}

Cadical::Cadical(Cadical&&) noexcept = default;
Cadical::~Cadical() = default;

void Cadical::add_clause(std::span<const int> literals) {
  for (const int literal : literals) sat_->add(literal);
  sat_->add(0);
  sat_->report_work(30 + 5 * literals.size());
}

void Cadical::freeze(int variable) { sat_->freeze(variable); }
void Cadical::prefer(int literal) { sat_->phase(literal); }
void Cadical::assume(int literal) { sat_->assume(literal); }

bool Cadical::solve() {
  constexpr int satisfiable = 10;
  sat_->variables = sat_->vars();
  const int answer = sat_->solve();
  sat_->report_work(sat_->variables * (answer == satisfiable ? 6 : 1));
  if (answer == 0) throw Interrupted();
  return answer == satisfiable;
}

bool Cadical::holds(int variable) const { return sat_->val(variable) > 0; }
bool Cadical::blames(int literal) const { return sat_->failed(literal); }

}  // namespace caffeine
