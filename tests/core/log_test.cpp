#include <gmock/gmock.h>

#include "takt/takt.hpp"

namespace log_test {

std::vector<std::pair<takt::LogLevel, std::string>> logged;

takt::Task<> write(takt::Signal<int>& signal, int value) {
  signal.set(value);
  co_await takt::forever();
}

TEST(Log, AHandlerGetsAWarningInPlaceOfStandardErrorAndANameStaysText) {
  takt::set_log_handler(
      [](takt::LogLevel level, std::string_view text) { logged.emplace_back(level, text); });
  const auto reset = takt::defer([] { takt::set_log_handler(nullptr); });
  takt::World world;
  auto& signal = world.make<takt::Signal<int>>();
  world.spawn({.name = "red\x1b[31m"}, write, signal, 1);
  world.spawn(write, signal, 2);
  const takt::Snapshot before = world.snapshot();
  testing::internal::CaptureStderr();
  world.step();
  takt::detail::log_note("Zoë\x1b[0m\n\xff");
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  world.restore(before);  // so the handler's memory is not the world's

  EXPECT_EQ(logged.back(), std::pair(takt::LogLevel::note, std::string{"Zoë?[0m\n?"}));
#ifndef NDEBUG  // which alone looks for two writers
  EXPECT_THAT(logged.front(), testing::Pair(takt::LogLevel::warning, testing::HasSubstr("task 'red?[31m'")));
#endif
}

}  // namespace log_test
