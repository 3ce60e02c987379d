#include "workflows/dashboard/live_dashboard.hpp"

#include <fmt/format.h>

#include <mutex>
#include <ostream>

#include "analysis/dashboard/page.hpp"
#include "engine/support/hash.hpp"
#include "engine/support/output.hpp"
#include "storage/progress.hpp"
#include "storage/study.hpp"
#include "workflows/benchmark/standings.hpp"
#include "workflows/study/results.hpp"

namespace caffeine {
namespace {

namespace fs = std::filesystem;

constexpr const char* json_type = "application/json";

/// Opens the database anew for each request, since it may appear, go or be replaced.
class Dashboard {
 public:
  explicit Dashboard(const ServeRequest& request)
      : path_(request.database), baseline_(request.baseline), seed_(request.seed) {}

  HttpReply get(const std::string& target) {
    try {
      return route(target);
    } catch (const InputError& error) {  // Its hint says what to do about a damaged database.
      return {.status = 500, .text = render(error.diagnostic(), "error")};
    }
  }

 private:
  HttpReply route(const std::string& target) {
    constexpr std::string_view one_run = "/api/runs/";
    if (target == "/") return {.type = "text/html; charset=utf-8", .text = live_page()};
    if (target == "/api/progress") return {.type = json_type, .text = progress()};
    if (target == "/api/runs") return {.type = json_type, .file = current_export()};
    if (target.starts_with(one_run)) {
      Database database = Database::for_reading(path_);
      if (const auto entry = find_slot_of(database, target.substr(one_run.size()))) {
        DetailsReader reader(archive_of(database), DetailsRoom::ample());
        return {.type = json_type, .text = reader.details_of(entry->slot, entry->run)};
      }
    }
    return {.status = 404, .text = "There is nothing here.\n"};
  }

  /// Changes whenever something is committed. Readers make an empty journal, which is no change.
  [[nodiscard]] std::string revision() const {
    Hasher hasher;
    std::error_code absent;
    const fs::path real = fs::weakly_canonical(path_, absent);
    for (const fs::path& file : {real, fs::path(real.string() + "-wal")}) {
      const auto size = static_cast<int64_t>(fs::file_size(file, absent));
      if (size > 0)
        hasher.add(size).add(fs::last_write_time(file, absent).time_since_epoch().count());
    }
    return hasher.digest();
  }

  [[nodiscard]] std::string progress() const {
    Database database = Database::for_reading(path_);
    const bool is_running = is_comparison_running(database);
    const StudySize study_size = is_running ? size_of_study(database, {}) : StudySize();
    return fmt::format(R"({{"running":{},"done":{},"total":{},"revision":"{}"}})", is_running,
                       study_size.runs - study_size.missing, study_size.runs, revision());
  }

  void write_export(const TextSink& write) const {
    Database database = Database::for_reading(path_);
    database.snapshot([&] {
      const Results results = results_of(database);
      write_json(write, results, archive_of(database), {baseline_},
                 stored_standings(results, seed_));
    });
  }

  /// It waits in a nameless file, so that a slow client holds neither memory nor the database.
  std::shared_ptr<std::FILE> current_export() {
    const std::lock_guard lock(export_mutex_);
    const std::string now = revision();
    if (export_ && exported_revision_ == now) return export_;
    std::FILE* const opened = std::tmpfile();
    if (opened == nullptr)
      throw std::system_error(errno, std::generic_category(), "temporary file");
    const std::shared_ptr<std::FILE> file(opened, [](std::FILE* done) { std::fclose(done); });
    write_to(opened, "a temporary file",
             [&](std::ostream& out) { write_export([&](std::string_view text) { out << text; }); });
    exported_revision_ = now;
    return export_ = file;
  }

  fs::path path_;
  std::optional<std::string> baseline_;
  uint64_t seed_;
  std::mutex export_mutex_;
  std::string exported_revision_;
  std::shared_ptr<std::FILE> export_;
};

}  // namespace

void serve_dashboard(const ServeRequest& request, const std::function<void(int port)>& on_listening,
                     const std::stop_token& stop) {
  Database::for_reading(request.database);  // Refuses a foreign file before anything listens.
  Dashboard dashboard(request);
  serve([&](const std::string& target) { return dashboard.get(target); }, request.listening,
        on_listening, stop);
}

}  // namespace caffeine
