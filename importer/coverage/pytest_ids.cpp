#include "importer/coverage/pytest_ids.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <filesystem>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine::coverage {
namespace fs = std::filesystem;

PytestIds::PytestIds() {
  for (fs::recursive_directory_iterator entry(".", fs::directory_options::skip_permission_denied);
       entry != fs::recursive_directory_iterator(); ++entry) {
    const fs::path path = entry->path().lexically_normal();
    std::error_code unreadable;
    if (path.filename().string().starts_with('.') || fs::exists(path / "pyvenv.cfg", unreadable)) {
      entry.disable_recursion_pending();
    } else if (path.extension() == ".py") {
      std::string module = fs::path(path).replace_extension();
      std::ranges::replace(module, '/', '.');
      files_[module].push_back(path);
      for (size_t dot = 0; (dot = module.find('.', dot)) != std::string::npos;) {
        files_[module.substr(++dot)].push_back(path);
      }
    }
  }
}

std::string PytestIds::of(const std::string& test) const {
  if (test.find("::") != std::string::npos) return test;
  for (size_t dot = test.size();
       dot > 0 && (dot = test.rfind('.', dot - 1)) != std::string::npos;) {
    const auto found = files_.find(test.substr(0, dot));
    if (found == files_.end()) continue;
    const std::vector<std::string>& files = found->second;
    if (files.size() > 1) {
      throw InputError(fmt::format("the test '{}' may be in {} or in {}", printable(test),
                                   printable(files[0]), printable(files[1])),
                       "measure with pytest --cov-context=test, which records each test's file");
    }
    return files.front() + boost::replace_all_copy(test.substr(dot), ".", "::");
  }
  throw InputError(
      fmt::format("no Python file below this folder is the module of '{}'", printable(test)),
      "run this in the folder where you run pytest");
}

}  // namespace caffeine::coverage
