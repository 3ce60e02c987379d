#include "workflows/benchmark/synthetic.hpp"

#include <fmt/core.h>

#include "engine/scenario/assumptions.hpp"
#include "engine/scenario/injection.hpp"
#include "engine/scenario/random_model.hpp"
#include "engine/support/hash.hpp"

namespace caffeine {
namespace {

/// In each half of a family. A variant's number fixes its traits, so that every draw has the same
/// mix.
constexpr int variants = 8;

struct Shape {
  int least_parameters;
  int most_parameters;
  std::vector<int> sizes;  ///< To pick from, for each parameter.
  int largest_fault;       ///< A larger one would be met too rarely.
};

const Shape& shape_of_variant(int variant) {
  static const std::array<Shape, 4> shapes{{{12, 30, {2}, 4},
                                            {10, 20, {2, 2, 3, 4}, 3},
                                            {40, 90, {2, 2, 2, 2, 2, 2, 2, 3}, 4},
                                            {6, 10, {2, 3, 4, 5}, 3}}};
  return shapes[variant % shapes.size()];
}

std::vector<int> drawn(int count, std::span<const int> choices, Random& random) {
  std::vector<int> numbers(count);
  for (int& number : numbers) number = random.pick(choices);
  return numbers;
}

Injection plain_faults(int variant, Random& random) {
  const int strength = variant == 1 || variant == 4 ? 3 : 2;
  return {.sizes = drawn(random.between(2, 3),
                         std::array{strength - 1, strength, strength, strength}, random),
          .strength = strength};
}

Injection large_faults(int variant, Random& random) {
  return {.sizes = drawn(2, std::array{3, shape_of_variant(variant).largest_fault}, random),
          .strength = 2};
}

Injection many_faults(int variant, Random& random) {
  constexpr int fics_are_disjoint = 10;
  Injection injection{.sizes = drawn(random.between(5, 8), std::array{2, 2, 2, 3}, random),
                      .strength = 2};
  if (variant % 2 == 0) injection.violate = {fics_are_disjoint};
  return injection;
}

Injection flaky_faults(int variant, Random& random) {
  Injection injection{.sizes = drawn(random.between(2, 3), std::array{2}, random), .strength = 2};
  if (variant % 3 != 1) injection.flaky = random.between(5, 9) / 10.0;
  if (variant % 3 != 2) injection.noise = random.between(2, 10) / 100.0;
  return injection;
}

Injection cancelling_faults(int /*variant*/, Random& random) {
  constexpr int faults_add_up = 9;
  return {.sizes = {random.between(1, 2), 2}, .strength = 2, .violate = {faults_add_up}};
}

constexpr std::array<std::pair<std::string_view, Injection (*)(int, Random&)>, 5> recipes{
    {{"plain", plain_faults},
     {"large", large_faults},
     {"many", many_faults},
     {"flaky", flaky_faults},
     {"cancelling", cancelling_faults}}};

enum class Replies : uint8_t { absent, shared, split, distinct };

/// All names look like split replies, and noise gives them too.
void disguise(Model& model, Replies replies, Random& random) {
  Scenario& scenario = model.scenarios.front();
  std::vector<int> faults;
  for (Fault& fault : scenario.faults) {
    faults.push_back(fault.constraint);
    model.constraints[fault.constraint].name =
        digest(std::to_string(random.next())).substr(0, split_reply_digits);
    if (replies == Replies::split)
      fault.split = random.below(static_cast<int>(model.parameters.size()));
  }
  scenario.anonymous = replies == Replies::absent;
  if (scenario.noise > 0) scenario.noise_like = faults;
  if (replies != Replies::shared) return;
  scenario.kinds.resize(faults.size() / 2);
  for (size_t i = 0; i < faults.size(); ++i)
    scenario.kinds[i % scenario.kinds.size()].push_back(faults[i]);
}

/// Faults are drawn until valid tests can tell each from the others, and from its own parts.
Model with_identifiable_faults(const Model& bare, Injection injection, Random& random) {
  injection.scenarios = 1;
  injection.least_faults = injection.most_faults = static_cast<int>(injection.sizes.size());
  for (;;) {
    Model model = inject(bare, injection, random);
    const Problem problem = pose(model, model.scenarios.front(), true);
    Difficulty difficulty(problem);
    if (difficulty.masked_fics() + difficulty.ambiguous_fics() == 0) return model;
  }
}

Model synthetic_model(size_t recipe, int variant, std::string_view half, const std::string& name,
                      uint64_t seed) {
  Random random = random_for_model(name, seed);
  const Shape& shape = shape_of_variant(variant);
  const std::vector<int> sizes =
      drawn(random.between(shape.least_parameters, shape.most_parameters), shape.sizes, random);
  const int forbidden =
      variant < variants / 2 ? 0 : random.between(2, static_cast<int>(sizes.size()) / 3);
  const Model bare = model_with_random_constraints(name, sizes, forbidden, random);
  const auto& [family, faults_for] = recipes[recipe];
  Model model = with_identifiable_faults(bare, faults_for(variant, random), random);
  disguise(model, static_cast<Replies>((variant + variant / 4 + recipe) % 4), random);
  model.scenarios.front().family = family;
  model.scenarios.front().half = half;
  return model;
}

}  // namespace

std::vector<Model> synthetic_models(uint64_t seed) {
  std::vector<Model> models;
  for (size_t recipe = 0; recipe < recipes.size(); ++recipe) {
    int number = 0;
    for (const std::string_view half : {"tuning", "reporting"}) {
      for (int variant = 0; variant < variants; ++variant) {
        const std::string name = fmt::format("{}{:02}", recipes[recipe].first, ++number);
        models.push_back(synthetic_model(recipe, variant, half, name, seed));
      }
    }
  }
  return models;
}

}  // namespace caffeine
