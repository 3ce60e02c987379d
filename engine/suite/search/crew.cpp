#include "engine/suite/search/crew.hpp"

namespace caffeine {

Crew::Crew(int members) {
  for (int member = 1; member < members; ++member) {
    threads_.emplace_back([this, member](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::yield()) take_jobs(member);
    });
  }
}

void Crew::run(int jobs, const Job& job) {
  job_ = &job;
  jobs_ = jobs;
  unfinished_ = jobs;
  waiting_ = jobs;
  take_jobs(0);
  while (unfinished_ > 0) std::this_thread::yield();
}

void Crew::take_jobs(int member) {
  while (waiting_ > 0) {
    const int left = waiting_--;
    if (left <= 0) return;
    (*job_)(jobs_ - left, member);
    --unfinished_;
  }
}

}  // namespace caffeine
