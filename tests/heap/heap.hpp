#pragma once

#include <gtest/gtest.h>

#include <string>

#include "takt/takt.hpp"

namespace heap_test {

using takt::next_frame;
using takt::Task;

inline const std::string long_text(40, 'x');

struct Heap : testing::Test {
  /// Runs `frames` frames twice over, with a restore between. `read` must give the same each time.
  template <class Read>
  auto twice(int frames, Read read) {
    const takt::Snapshot start = world.snapshot();
    const auto before = read();
    for (int frame = 0; frame < frames; ++frame) world.step();
    const auto after = read();
    world.restore(start);
    EXPECT_EQ(read(), before);
    for (int frame = 0; frame < frames; ++frame) world.step();
    EXPECT_EQ(read(), after);
    world.check_heap();
    return after;
  }

  template <class Fn>
  void each_frame(Fn fn) {
    world.spawn([fn]() -> Task<> {
      for (;;) {
        fn();
        co_await next_frame();
      }
    });
  }

  takt::World world;
};

}  // namespace heap_test
