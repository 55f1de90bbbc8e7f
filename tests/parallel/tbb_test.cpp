#include <cstddef>
#include <latch>
#include <takt/tbb.hpp>
#include <thread>

#include "parallel/colony.hpp"
#include "support/errors.hpp"

namespace tbb_test {

using namespace parallel_support;

TEST(Tbb, GivesThePinnedChecksumForAnyNumberOfThreads) {
  for (const int threads : {0, 1, 2, 3, 8})
    EXPECT_EQ(colony_checksum(takt::make_tbb_executor(threads).get()), pinned_colony_checksum) << threads;
}

TEST(Tbb, TwoWorldsOnTwoThreadsShareOneExecutor) {
  const auto executor = takt::make_tbb_executor(3);
  const std::jthread other{[&] { EXPECT_EQ(colony_checksum(executor.get()), pinned_colony_checksum); }};
  EXPECT_EQ(colony_checksum(executor.get()), pinned_colony_checksum);
}

// No job ends until all have begun, so with too few threads the test times out.
struct Meeting final : takt::Executor::Jobs {
  void run(std::size_t /*index*/) const noexcept override { everyone.arrive_and_wait(); }
  mutable std::latch everyone{8};
};

TEST(Tbb, StartsAsManyThreadsAsAskedWhateverTheCores) {
  const Meeting meeting;
  takt::make_tbb_executor(8)->run(8, meeting);
  EXPECT_TRUE(meeting.everyone.try_wait());
}

TEST(Tbb, RefusesASenselessNumberOfThreads) {
  EXPECT_ERROR(static_cast<void>(takt::make_tbb_executor(-1)), "from 1 to 256");
  EXPECT_ERROR(static_cast<void>(takt::make_tbb_executor(257)), "not 257");
}

}  // namespace tbb_test
