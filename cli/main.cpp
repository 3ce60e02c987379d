#include <csignal>
#include <cstdio>
#include <new>
#include <system_error>

#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/printing.hpp"
#include "engine/trace/process/supervisor.hpp"

int main(int argc, char** argv) {
  using namespace caffeine;
  using namespace caffeine::cli;
  if (argc == 3 && argv[1] == Supervisor::argument) return serve_as_supervisor(argv[2]);
  std::signal(SIGXFSZ, SIG_IGN);  // A file past its size limit is then a full disk, and no crash.
  try {
    const int status = dispatch(root_command(), std::vector<std::string>(argv + 1, argv + argc));
    flush_standard_output();
    return status;
  } catch (const InputError& error) {
    logger().report(error.diagnostic());
    return exit_bad_input;
  } catch (const Interrupted&) {
    return report_interruption();
  } catch (const std::bad_alloc&) {
    logger().report({.message = "out of memory"});
  } catch (const std::system_error& error) {
    // fmt::print does not say which file it could not write.
    logger().report({.message = std::ferror(stdout) != 0
                                    ? "cannot write to standard output: " + error.code().message()
                                    : error.what()});
  } catch (const std::exception& error) {
    logger().report({.message = error.what()});
  }
  return exit_failed;
}
