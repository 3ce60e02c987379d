#include "engine/trace/tracer.hpp"

#include <fmt/core.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <thread>

#include "engine/support/stop.hpp"
#include "engine/support/text.hpp"
#include "engine/trace/dialogue.hpp"
#include "engine/trace/process/supervisor.hpp"

namespace caffeine {
namespace {

namespace asio = boost::asio;
using namespace std::chrono_literals;
using boost::system::error_code;
using Stream = asio::posix::stream_descriptor;
using Buffer = std::array<char, size_t{64} << 10>;

/// The three pipes of one running FCA, pumped until the supervisor reports its end.
class Conversation {
 public:
  Conversation(asio::io_context& context, Supervisor& supervisor, Dialogue& dialogue, Buffer& said,
               Buffer& logged)
      : context_(context),
        supervisor_(supervisor),
        dialogue_(dialogue),
        said_(said),
        logged_(logged),
        input_(context),
        output_(context),
        errors_(context),
        channel_(context, supervisor.channel()),
        ticker_(context) {}

  Conversation(const Conversation&) = delete;
  Conversation& operator=(const Conversation&) = delete;
  ~Conversation() { channel_.release(); }

  Ending hold(const RunSetup& setup, const std::stop_token& stop) {
    start(setup.launch);
    unsent_ = setup.briefing;
    send();
    listen();
    listen_for_errors();
    tick();
    channel_.async_wait(Stream::wait_read,
                        [this](error_code /*error*/) { ending_ = supervisor_.wait(); });
    // Once the supervisor has reported, every writer is gone and both pipes come to their end.
    while (!ending_ || (open_pipes_ > 0 && !supervisor_.lost())) {
      context_.run_one();
      throw_if_stopped(stop);
    }
    for (Stream* stream : {&input_, &output_, &errors_}) stream->close();
    ticker_.cancel();
    context_.poll();
    return *ending_;
  }

  void pass_on_results() {
    dialogue_.collect_results();
    send();
  }

 private:
  void start(const Launch& launch) {
    Pipe input = Pipe::open();
    Pipe output = Pipe::open();
    Pipe errors = Pipe::open();
    supervisor_.start(launch, {input.reading.get(), output.writing.get(), errors.writing.get()});
    input_.assign(input.writing.release());
    output_.assign(output.reading.release());
    errors_.assign(errors.reading.release());
    input_.non_blocking(true);
  }

  /// Wakes the loop to look for a request to stop. A timeout on each wait would slow every round
  /// trip.
  void tick() {
    ticker_.expires_after(100ms);
    ticker_.async_wait([this](error_code error) {
      if (!error && errors_.is_open()) tick();
    });
  }

  void listen() {
    output_.async_read_some(asio::buffer(said_), [this](error_code error, size_t size) {
      if (error) {
        --open_pipes_;
        output_ended_ = true;
        send();
        return;
      }
      const bool was_over = dialogue_.is_over();
      dialogue_.receive({said_.data(), size});
      if (!was_over && dialogue_.is_over()) supervisor_.stop();
      send();
      listen();
    });
  }

  void listen_for_errors() {
    errors_.async_read_some(asio::buffer(logged_), [this](error_code error, size_t size) {
      if (error) {
        --open_pipes_;
        return;
      }
      dialogue_.log().append({logged_.data(), size});
      listen_for_errors();
    });
  }

  /// Writes what the pipe takes, and comes back for the rest. Nothing here ever blocks.
  void send() {
    std::string& replies = dialogue_.replies();
    while (input_.is_open() && !waiting_for_room_ && !(unsent_.empty() && replies.empty())) {
      if (unsent_.empty()) {
        sending_.swap(replies);
        replies.clear();
        unsent_ = sending_;
      }
      error_code error;
      unsent_.remove_prefix(input_.write_some(asio::buffer(unsent_), error));
      if (error == asio::error::would_block) {
        waiting_for_room_ = true;
        input_.async_wait(Stream::wait_write, [this](error_code /*error*/) {
          waiting_for_room_ = false;
          send();
        });
      } else if (error) {
        input_.close();
      }
    }
    // An FCA that can ask nothing more may be waiting for the end of its input.
    if (output_ended_ && !waiting_for_room_ && !dialogue_.awaits_results()) input_.close();
    if (!input_.is_open()) replies.clear();
  }

  asio::io_context& context_;
  Supervisor& supervisor_;
  Dialogue& dialogue_;
  Buffer& said_;
  Buffer& logged_;
  Stream input_;
  Stream output_;
  Stream errors_;
  Stream channel_;
  asio::steady_timer ticker_;
  std::string sending_;
  std::string_view unsent_;
  bool waiting_for_room_ = false;
  int open_pipes_ = 2;
  bool output_ended_ = false;
  std::optional<Ending> ending_;
};

RunStatus judge(const Ending& ending, const Dialogue& dialogue, const Limits& limits,
                std::string_view log) {
  const auto failed = [](RunState state, Limit limit, std::string reason) {
    return RunStatus{state, limit, std::move(reason)};
  };
  if (dialogue.breach())
    return failed(RunState::invalid, dialogue.overflowed() ? Limit::trace : Limit::none,
                  *dialogue.breach());
  if (dialogue.out_of_tests()) return {RunState::completed, Limit::tests};
  if (ending.succeeded()) return {};
  const std::string what = describe(ending);
  if (ending.cause == Ending::Cause::timed_out) {
    return failed(RunState::time_out, Limit::time,
                  fmt::format("{} of {}", what, format_duration(limits.timeout)));
  }
  if (ending.cause == Ending::Cause::out_of_cpu_time) {
    return failed(
        RunState::time_out, Limit::cpu_time,
        fmt::format("{} of {}", what, format_duration(limits.cpu_time.value_or(no_time_limit))));
  }
  if (ending.cause == Ending::Cause::out_of_memory) {
    return failed(RunState::memory_out, Limit::memory,
                  fmt::format("{} of {}", what, format_bytes(limits.memory)));
  }
  const bool gave_up = ending.cause == Ending::Cause::exited && ending.code == memory_out_status;
  const std::string cause = last_words(log);
  return failed(gave_up ? RunState::memory_out : RunState::invalid, Limit::none,
                cause.empty() ? what : what + ": " + cause);
}

/// A bare name takes away what an FCA would inherit.
std::vector<std::string> variables_for(const RunSetup& setup) {
  static const std::string bundled = own_program().replace_filename("caffeine-fca");
  const auto& [max_tests, start] = setup.conditions;
  return {fmt::format("CAFFEINE_SEED={}", setup.seed),
          "CAFFEINE_PROTOCOL=2",
          "CAFFEINE_FEATURES=KINDS RETRACT OUTLOOK",
          "CAFFEINE_FCA=" + bundled,
          "CAFFEINE_MAX_TESTS" + (max_tests ? fmt::format("={}", *max_tests) : ""),
          "CAFFEINE_START" + (start == Start::none ? "" : fmt::format("={}", name_of(start)))};
}

/// Lets the oracle wake the conversation for as long as it exists.
class Subscription {
 public:
  Subscription(Oracle& oracle, const std::function<void()>& wake) : oracle_(oracle) {
    oracle.notify(wake);
  }
  Subscription(const Subscription&) = delete;
  Subscription& operator=(const Subscription&) = delete;
  ~Subscription() { oracle_.notify({}); }

 private:
  Oracle& oracle_;
};

}  // namespace

struct Tracer::Tools {
  asio::io_context context{1};
  Supervisor supervisor;
  Buffer said;
  Buffer logged;
};

Tracer::Tracer() { signal(SIGPIPE, SIG_IGN); }  // An FCA may close its input.
Tracer::~Tracer() = default;

Trace Tracer::trace(RunSetup setup, Oracle& oracle, const std::stop_token& stop) {
  setup.launch.timeout = setup.limits.timeout;
  setup.launch.memory_limit = setup.limits.memory;
  setup.launch.cpu_limit = setup.limits.cpu_time.value_or(no_time_limit);
  std::ranges::move(variables_for(setup), std::back_inserter(setup.launch.environment));

  // Held here meanwhile, so that an exception ends the supervisor, and with it the FCA.
  std::unique_ptr<Tools> tools = tools_ ? std::move(tools_) : std::make_unique<Tools>();
  tools->context.restart();
  Dialogue dialogue(setup.sizes, oracle, setup.limits.trace_bytes,
                    setup.conditions.max_tests.value_or(UINT64_MAX));
  Ending ending;
  {
    const auto conversation = std::make_shared<Conversation>(tools->context, tools->supervisor,
                                                             dialogue, tools->said, tools->logged);
    const Subscription subscription(
        oracle, [&context = tools->context, weak = std::weak_ptr(conversation)] {
          asio::post(context, [weak] {
            if (const auto alive = weak.lock()) alive->pass_on_results();
          });
        });
    ending = conversation->hold(setup, stop);
  }
  if (!tools->supervisor.lost()) tools_ = std::move(tools);

  check_for_common_signal(ending, stop);
  const bool machine_is_short = ending.code == EAGAIN || ending.code == ENOMEM ||
                                ending.code == EMFILE || ending.code == ENFILE;
  if (ending.cause == Ending::Cause::not_started && machine_is_short) {
    throw std::system_error(ending.code, std::generic_category(),
                            "cannot start " + setup.launch.program.string());
  }
  if (ending.succeeded()) dialogue.receive_rest();

  Trace trace{.log = dialogue.log().text()};
  trace.status = judge(ending, dialogue, setup.limits, trace.log);
  trace.transcript = dialogue.take_transcript();
  trace.status.wall = ending.wall;
  trace.status.cpu = ending.cpu;
  trace.status.peak_bytes = ending.peak_bytes;
  trace.status.trace_bytes = trace.transcript.size();
  if (trace.status.ended_by == Limit::trace) {  // The start of a flood tells all there is to know.
    trace.transcript.resize(trace.transcript.rfind('\n', longest_line) + 1);
  }
  return trace;
}

std::string last_words(std::string_view log) {
  const std::string text = without_colours(log);
  std::string_view last;
  for (const std::string_view line : split(text, '\n')) {
    if (!trim(line).empty() && (last.empty() || line.starts_with(trim(line)))) last = line;
  }
  return printable(trim(last), 200);
}

void check_for_common_signal(const Ending& ending, const std::stop_token& stop) {
  const int signal = ending.cause == Ending::Cause::exited ? ending.code - 128 : ending.code;
  const bool ended_itself =
      ending.cause == Ending::Cause::exited || ending.cause == Ending::Cause::signalled;
  if (ended_itself &&
      (signal == SIGTERM || signal == SIGINT || signal == SIGHUP || signal == SIGKILL)) {
    std::this_thread::sleep_for(250ms);
  }
  throw_if_stopped(stop);
}

}  // namespace caffeine
