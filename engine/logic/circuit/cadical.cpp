#include "engine/logic/circuit/cadical.hpp"

#include <cadical.hpp>

#include "engine/support/stop.hpp"

namespace caffeine {

class Cadical::StoppableSat : public CaDiCaL::Terminator, public CaDiCaL::Solver {
 public:
  explicit StoppableSat(std::function<bool()> must_stop) : must_stop_(std::move(must_stop)) {
    connect_terminator(this);
  }
  bool terminate() override { return must_stop_ && must_stop_(); }

 private:
  std::function<bool()> must_stop_;
};

Cadical::Cadical(std::function<bool()> must_stop)
    : sat_(std::make_unique<StoppableSat>(std::move(must_stop))) {
  sat_->set("quiet", 1);
  sat_->set("lucky", 0);    // It would ignore the preferred values.
  sat_->set("profile", 0);  // It asks the kernel for the time in every call.
}

Cadical::Cadical(Cadical&&) noexcept = default;
Cadical::~Cadical() = default;

void Cadical::add_clause(std::span<const int> literals) {
  for (const int literal : literals) sat_->add(literal);
  sat_->add(0);
}

void Cadical::freeze(int variable) { sat_->freeze(variable); }
void Cadical::prefer(int literal) { sat_->phase(literal); }
void Cadical::assume(int literal) { sat_->assume(literal); }

bool Cadical::solve() {
  constexpr int satisfiable = 10;
  const int answer = sat_->solve();
  if (answer == 0) throw Interrupted();
  return answer == satisfiable;
}

bool Cadical::holds(int variable) const { return sat_->val(variable) > 0; }
bool Cadical::blames(int literal) const { return sat_->failed(literal); }

}  // namespace caffeine
