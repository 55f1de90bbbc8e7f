#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <optional>
#include <string>

#include "takt/error.hpp"
#include "takt/tbb.hpp"

namespace takt {
namespace {

constexpr int most_threads = 256;  // what oneTBB can start on any machine

class TbbExecutor final : public Executor {
 public:
  explicit TbbExecutor(int threads) : arena_(threads) {
    // By default oneTBB starts no more threads than there are cores. Of several limits the lowest holds, so
    // this never overrides one that the application has set.
    if (threads > tbb::info::default_concurrency())
      limit_.emplace(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads));
  }

  void run(std::size_t count, const Jobs& jobs) override {
    // The jobs are coarse already, and may be very uneven, so each is offered for stealing by itself.
    arena_.execute([&] {
      tbb::parallel_for(
          std::size_t{0}, count, [&](std::size_t i) { jobs.run(i); }, tbb::simple_partitioner{});
    });
  }

 private:
  std::optional<tbb::global_control> limit_;
  tbb::task_arena arena_;
};

}  // namespace

std::unique_ptr<Executor> make_tbb_executor(int threads) {
  if (threads < 0 || threads > most_threads) {
    detail::fail("The number of threads must be from 1 to " + std::to_string(most_threads) +
                 ", or 0 for one on each core, not " + std::to_string(threads) + ".");
  }
  return std::make_unique<TbbExecutor>(threads == 0 ? tbb::info::default_concurrency() : threads);
}

}  // namespace takt
