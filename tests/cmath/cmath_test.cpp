#include <dlfcn.h>
#include <gtest/gtest.h>

#include <cmath>

#include "takt/takt.hpp"

namespace cmath_test {

template <class Atan2, class Sine>
std::uint64_t digest_of(Atan2 atan2, Sine sine) {
  takt::Digest sum;
  for (int step = 1; step <= 20'000; ++step) sum.add(atan2(step * 0.37, 1000.0), sine(step * 0.37));
  return sum.value();
}

std::uint64_t as_written() {
  return digest_of([](double y, double x) { return std::atan2(y, x); }, [](double x) { return std::sin(x); });
}

std::uint64_t in_logic(takt::Rules rules) {
  takt::World world{{.rules = rules}};
  std::uint64_t digest = 0;
  world.spawn([&]() -> takt::Task<> {
    digest = as_written();
    co_return;
  });
  world.step();
  return digest;
}

TEST(Cmath, LogicGetsTheSameBitsEverywhere) {
  EXPECT_EQ(in_logic(takt::Rules::version_3), 4639750218041606676U);
}

TEST(Cmath, OlderRulesAndAllOtherCodeGetTheSystemsFunctions) {
  void* libm = dlopen("libm.so.6", RTLD_LAZY);
  const std::uint64_t systems = digest_of(reinterpret_cast<double (*)(double, double)>(dlsym(libm, "atan2")),
                                          reinterpret_cast<double (*)(double)>(dlsym(libm, "sin")));
  EXPECT_EQ(in_logic(takt::Rules::version_2), systems);
  EXPECT_EQ(as_written(), systems);
  EXPECT_NE(in_logic(takt::Rules::version_3), systems);
}

}  // namespace cmath_test
