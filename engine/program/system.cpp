#include "engine/program/system.hpp"

#include "engine/support/error.hpp"
#include "engine/support/quoting.hpp"

namespace caffeine {
namespace {

/// To a command, a mixture is the one value of a parameter called `file`.
Model model_of_file(const std::string& file) {
  return {.parameters = {Parameter::list("file", {file})}};
}

Launch launch_of(const TestCommand& command, TestView test) {
  return {.arguments = command.words_for(test), .environment = command.variables_for(test)};
}

}  // namespace

SystemUnderTest system_of(const TestCommand& command) {
  return {[command](TestView test, const std::string&) { return launch_of(command, test); },
          [command](TestView test) { return command.reproduction(test); }};
}

SystemUnderTest system_of(const PastedCommand& command) {
  return {[command](TestView test, const std::string&) {
            return Launch{.arguments = command.words_for(test)};
          },
          [command](TestView test) { return pasteable_line(command.words_for(test)); }};
}

SystemUnderTest system_of(const std::vector<std::string>& command,
                          std::shared_ptr<const Sides> sides) {
  if (const Model model = model_of_file("."); !TestCommand(model, command, {}).has_every_value())
    throw InputError(
        "the command has no {file}, so it would not see the mixtures",
        "for example: caffeine locate --good old.json --bad new.json -- ./serve --check {file}");
  return {[command](TestView, const std::string& file) {
            const Model model = model_of_file(file);
            return launch_of(TestCommand(model, command, {}), Test(1));
          },
          [](TestView) { return std::string(); }, std::move(sides)};
}

}  // namespace caffeine
