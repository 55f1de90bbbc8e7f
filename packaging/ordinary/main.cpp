#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <takt/host.hpp>
#include <takt/takt.hpp>
#include <vector>

extern "C" int* count_on(int* counter);

namespace {

template <class Real>
void add_functions(takt::Digest& sum, Real x, Real y) {
  const Real part = x / 20;
  const Real size = std::abs(x);
  sum.add(std::sin(x), std::cos(x), std::tan(x), std::asin(part), std::acos(part), std::atan(x),
          std::atan2(x, y));
  sum.add(std::sinh(x), std::cosh(x), std::tanh(x), std::asinh(x), std::acosh(size + 1), std::atanh(part));
  sum.add(std::exp(x), std::exp2(x), std::expm1(part), std::log(size), std::log2(size), std::log10(size));
  sum.add(std::log1p(size), std::pow(size, y), std::cbrt(x), std::hypot(x, y), std::sqrt(size),
          std::fmod(x, y));
  sum.add(std::erf(part), std::erfc(x), std::tgamma(size), std::lgamma(size));
}

struct Sums : takt::Scene<> {
  void update() override {
    takt::Digest sum;
    for (int count = 0; count < 200; ++count) {
      const double x = takt::random(-20.0, 20.0);
      const double y = takt::random(-4.0, 4.0);
      add_functions(sum, x, y);
      add_functions(sum, static_cast<float>(x), static_cast<float>(y));
    }
    results.set(sum.value());
#ifdef FAULTY
    std::array cards{1, 2, 3, 4, 5, 6, 7, 8, 9};
    if (takt::frame() == 30) std::ranges::shuffle(cards, std::mt19937{1});
    top.set((100 * cards[0]) + (10 * cards[1]) + cards[2]);
#endif
  }

  takt::Signal<std::uint64_t> results;
  takt::Signal<int> top;
};

struct alignas(64) Wide {
  int value = 0;
};

struct Hoard {
  std::map<int, std::string> texts;
  std::unique_ptr<Wide> wide;
  int* counter = nullptr;
};

takt::Task<> hoard_on(Hoard& hoard, std::vector<int>& log) {
  for (;; co_await takt::next_frame()) {
    static const std::string words(40, 'x');
    hoard.counter = count_on(hoard.counter);
    hoard.wide = std::make_unique<Wide>(Wide{*hoard.counter});
    try {
      throw std::runtime_error{words};
    } catch (const std::runtime_error& error) {
      hoard.texts[*hoard.counter] = error.what();
    }
    const takt::Outside outside;
    log.push_back(*hoard.counter);
  }
}

bool rewinds() {
  std::vector<int> log;
  takt::World world;
  auto& hoard = world.make<Hoard>();
  world.spawn(hoard_on, hoard, log);
  const takt::Snapshot start = world.snapshot();
  world.step();
  const takt::Snapshot first = world.snapshot();
  for (const takt::Snapshot* saved : {&start, &first}) {
    for (int frame = 0; frame < 50; ++frame) world.step();
    world.restore(*saved);
  }
  world.step();
  return *hoard.counter == 2 && hoard.wide->value == 2 && hoard.texts.size() == 2 && log.size() == 102;
}

}  // namespace

int main(int argc, char** argv) {
  if (!rewinds()) return 1;
  takt::Game game{.name = "ordinary"};
  game.scenes.add<Sums>("sums");
  return takt::host::run(game, argc, argv);
}
