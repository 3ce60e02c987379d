#pragma once

#include <array>
#include <cstddef>

// The constants that shape Sleuth's choices, set on the benchmark's tuning half. docs/algorithms.md
// has the method.
namespace caffeine::fca::sleuth::expect {

struct Possibility {
  double value;
  double prior;
};

// The faults to expect.

/// How many have no value that is on, and how many one. Each further size up to the strength has 1.
inline constexpr double none_on = 0.3;
inline constexpr double one_on = 0.7;

/// How many are one value above the strength, and the factor for each doubling of that excess.
inline constexpr double above_strength = 0.25;
inline constexpr double each_doubling = 0.4;

/// The factor for each value that is off. Such values come in numbers, where options override one
/// another, so it falls slowly.
inline constexpr double each_off = 0.55;

/// The factor on all of them if one failure is to be explained. Tests then stay close to it, and
/// seldom meet another fault.
inline constexpr double beside_one_failure = 0.1;

/// However many suspects it has, no fault is likelier. So one that explains nothing new is dropped.
inline constexpr double likeliest_fault = 0.4;

/// How many differ in one given value from a cause that was found.
inline constexpr double relatives = 0.6;

/// Beyond a few, which may be chance, each cause of some shape makes so many more of it expected.
inline constexpr double few_of_a_shape = 3;
inline constexpr double more_of_a_shape = 0.5;

/// The odds that some value which none of its failures had rescues a cause, the factor for a rescue
/// by two values, and that for each failure with it which another fault could explain too.
inline constexpr double rescue = 0.6;
inline constexpr double longer_rescue = 1.7;
inline constexpr double rescue_after_shared_failure = 0.8;

/// The chance that a test passes if it has two causes that have not met before. It is higher if
/// together they are within the strength, since each may stand for faults that the other avoids.
inline constexpr double meeting = 0.009;
inline constexpr double small_meeting = 0.1;

/// How often a run with the fault fails. Most faults always do.
inline constexpr std::array<Possibility, 5> firing{
    {{1, 1}, {0.97, 0.01}, {0.85, 0.03}, {0.6, 0.04}, {0.3, 0.02}}};

/// The share of its tests that fail under an erratic fault: each for good, but by no small rule.
inline constexpr std::array<Possibility, 2> erratic{{{0.4, 0.04}, {0.15, 0.04}}};

/// The rates of the fault with no values: a broken command, or noise.
inline constexpr std::array<Possibility, 6> noise{
    {{1, 0.02}, {0.4, 0.002}, {0.15, 0.02}, {0.06, 0.03}, {0.02, 0.03}, {0.005, 0.02}}};

/// The factor on unsteady rates once a test has given both answers.
inline constexpr double after_contradiction = 5;

/// Until then, no fault is flaky once so many passes that it would make rare have repeated.
inline constexpr int steady_repeats = 2;

/// A fault is erratic, and not flaky, once so many of its failures have repeated.
inline constexpr int erratic_repeats = 3;

/// Low rates could explain any failures, and so hide many small faults. They may take so many, and
/// so many more for each pass.
inline constexpr double written_off = 4;
inline constexpr double written_off_per_pass = 0.7;

/// Likewise for one erratic fault, and each pass that holds it.
inline constexpr double erratic_per_pass = 1.5;

/// How readily one fault's failures take another kind, as the concentration of a Chinese
/// restaurant process: hardly ever, at times, or always, where the message repeats the input.
inline constexpr std::array<Possibility, 3> variety{{{0.02, 0.75}, {1, 0.15}, {1e3, 0.1}}};

/// The logarithm of a factor on the unseen faults follows the errors of the forecasts at this rate.
/// It fades with each test, and stays within bounds.
inline constexpr double wariness_per_error = 0.35;
inline constexpr double wariness_fading = 0.05;
inline constexpr double least_wariness = -1;
inline constexpr double most_wariness = 4;

// What tests are worth, where one that is as likely to fail as to pass is worth 1.

/// The test that covers most. It is above 1, since its pass also rules suspects out.
inline constexpr double covering = 1.5;

/// A certain cause alone with the defaults, and the first run of a control. They are due anyway,
/// and may end a doubt early.
inline constexpr double reproducer = 0.7;
inline constexpr double control = 0.15;

/// A second run of a pass that holds a cause, since much rests on whether the cause is flaky.
inline constexpr double suspicious_pass = 1.4;

/// The factor on an unseen fault with one value on. Users meet such a fault first.
inline constexpr double lone_option = 3;

// When to stop, and what to say.

/// The search ends when no test is likelier than this to surprise. One failure is worth more care,
/// and a budget is there to be spent.
inline constexpr double enough = 0.01;
inline constexpr double enough_for_one_failure = 3e-4;
inline constexpr double enough_for_a_budget = 1e-5;

/// A search that is cut short names the causes that are at least so certain.
inline constexpr double worth_naming = 0.25;

/// Covering avoids the causes that are at least so certain.
inline constexpr double likely = 0.9;

/// Once a test has given both answers, noise must not pass for a reproducer's failures.
inline constexpr int failures_of_an_unsteady_reproducer = 5;

/// The checks are run so many more times if a given failure turns out to be no simple matter.
inline constexpr int confirmations_of_one_failure = 3;

/// The given failure is run so often before it is put down to noise.
inline constexpr int tries_of_the_failure = 6;

/// Failures that follow no rule would keep the search going for ever, so tests that cover nothing
/// have an allowance: so many, and more for each that does and for each small cause.
inline constexpr size_t allowance = 200;
inline constexpr size_t allowance_per_step = 4;

/// So many tests must fail before the command itself is blamed, and more if they do so in different
/// ways, as with a program that needs exactly one of its modes.
inline constexpr size_t like_failures_before_giving_up = 32;
inline constexpr size_t failures_before_giving_up = 96;

/// Doubt falls with about this power of the number of runs. It serves to estimate the runs left.
inline constexpr double decay_of_doubt = 4;

// Bounds on thought.

/// The faults that are thought about at one time. With more, as many tests are chosen at once as
/// it takes to keep the thought for each the same.
inline constexpr size_t focus = 24;
inline constexpr size_t faults_per_test = 16;

/// Tuples of each size that a walk looks at, and those that stand for all it found: so many, and
/// more for each value that it may use.
inline constexpr double walk = 700;
inline constexpr double walk_per_value = 10;
inline constexpr double sample = 100;
inline constexpr double sample_per_value = 3;

/// Unseen faults get so many times that, are at most so much larger than the strength, and are
/// drawn again when less than this share of them is left.
inline constexpr double unseen_effort = 8;
inline constexpr int unseen_excess = 3;
inline constexpr double unseen_share_left = 0.7;

/// Random tries to explain a fault's failures in another way, whenever it has changed, and the
/// chance in each round that one which has not gets them too.
inline constexpr int regroupings = 2;
inline constexpr double second_thoughts = 0.5;

/// Local search for a test has so many starts, unless one gives a test of this worth. It leaves
/// each after so many jumps in vain, or so much work for each value.
inline constexpr int starts = 2;
inline constexpr double good_test = 0.6;
inline constexpr int idle_jumps = 8;
inline constexpr double climb_per_value = 600;

/// With a parameter of more values than this, and after so many passes in a row, covering tests
/// come from a greedy suite of at most so many cells.
inline constexpr int most_values_to_climb = 100;
inline constexpr size_t passes_before_a_plan = 16;
inline constexpr double most_planned_cells = 2e7;

}  // namespace caffeine::fca::sleuth::expect
