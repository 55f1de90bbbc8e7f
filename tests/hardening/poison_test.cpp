#include "core/fixture.hpp"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define UNDER_ASAN
#endif
#endif

#if defined(UNDER_ASAN) || defined(__SANITIZE_ADDRESS__)

namespace core::poison_test {

Task<> lend(volatile int*& pointer) {
  int local = 1;
  pointer = &local;
  co_await takt::next_frame();
}

TEST(PoisonDeathTest, AFinishedTasksLocalsAreReportedAlsoAfterARestore) {
  volatile int* pointer = nullptr;
  takt::World world;
  world.spawn(lend, pointer);
  world.step();
  const takt::Snapshot running = world.snapshot();
  world.step();
  const takt::Snapshot finished = world.snapshot();
  EXPECT_DEATH(*pointer = 2, "use-after-poison");

  world.restore(running);
  EXPECT_EQ(*pointer, 1);
  world.restore(finished);
  EXPECT_DEATH(*pointer = 2, "use-after-poison");
}

}  // namespace core::poison_test

#endif
