#pragma once

#include "engine/comparison/plan.hpp"
#include "importer/config/config.hpp"
#include "workflows/study/importing.hpp"

namespace caffeine {

/// What `run`, `trace run` and `trace submit` are asked to do.
struct ComparisonRequest {
  /// How the configuration stands to the study in the database.
  enum class Role : uint8_t {
    defines,  ///< The study becomes what it says, and every run that it can make is planned.
    follows,  ///< The study is cut to what its file says, and the flags only add.
    adds,     ///< It is not the study's own, so all of it is added by hand.
  };

  Role role = Role::defines;
  Config config;                                   ///< With the flags applied.
  Repetition file_repetition;                      ///< Before that, for `follows`.
  bool is_exact = false;                           ///< See StudyChange.
  std::vector<std::string> algorithms;             ///< If any, only these run.
  std::vector<std::filesystem::path> more_models;  ///< Added by hand.
  Shard shard;
};

/// A plan, and all that must be written before it is carried out.
struct StudyPlan {
  Plan plan;
  ReadModels models;
  StudyChange change;
  std::vector<SlotAssignment> assignments;
  uint64_t done = 0;
  int refusals = 0;  ///< Bad models, and scenarios past a limit. They have been reported.
};

/// Looks up every command. Throws an InputError, and needs no database for that.
Experiment prepare_experiment(const ComparisonRequest& request);

/// Reads the configuration's models and finds the runs that are due. It writes nothing.
StudyPlan plan_study(Database& database, const ComparisonRequest& request, Experiment experiment,
                     const Monitor& monitor);

/// Stores the models and the study, and points the slots at their current runs, all or nothing.
void apply_plan(Database& database, const StudyPlan& planned, const Monitor& monitor);

/// A stored run that stands for the due one. `preferred` wins if it is among several.
std::optional<std::string> find_current(Database& database, const Plan& plan, DueRun due,
                                        const std::optional<std::string>& preferred = {});

}  // namespace caffeine
