// As instructions.cpp, for a `new` and `delete` of 64 bytes in a program whose heap rewinds.
#include <dlfcn.h>

#include <array>
#include <cstdint>
#include <iostream>
#include <string>
#include <string_view>
#include <takt/takt.hpp>

namespace heap_instructions {

constexpr int pairs_a_frame = 1000;

struct Operators {
  void* (*take)(std::size_t) = ::operator new;
  void (*give)(void*) = ::operator delete;
};

void churn(const volatile Operators& operators) {
  for (int pair = 0; pair < pairs_a_frame; ++pair) operators.give(operators.take(64));
}

takt::Task<> churn_on(Operators operators) {
  for (;; co_await takt::next_frame()) churn(operators);
}

}  // namespace heap_instructions

int main(int argc, char** argv) {
  using namespace heap_instructions;
  constexpr std::array<std::string_view, 3> places{"`new` and `delete` in logic", "the same outside logic",
                                                   "the same by the system's own operators"};
  if (argc != 3) {
    for (const std::string_view place : places) std::cout << place << '\n';
    return 0;
  }
  Operators operators;
  if (argv[1] == places[2]) {
    operators = {reinterpret_cast<void* (*)(std::size_t)>(dlsym(RTLD_NEXT, "_Znwm")),
                 reinterpret_cast<void (*)(void*)>(dlsym(RTLD_NEXT, "_ZdlPv"))};
  }
  takt::World world;
  world.spawn(churn_on, operators);
  const std::int64_t frames = std::stoll(argv[2]);
  for (std::int64_t frame = 0; frame < frames; ++frame)
    argv[1] == places[0] ? world.step() : churn(operators);
  world.restore(world.snapshot());
  std::cout << frames * pairs_a_frame << '\n';
}
