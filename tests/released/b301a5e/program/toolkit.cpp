#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <takt/action_buffer.hpp>
#include <takt/actors.hpp>
#include <takt/delivery.hpp>
#include <takt/ease.hpp>
#include <takt/exclusive.hpp>
#include <takt/executor.hpp>
#include <takt/inbox.hpp>
#include <takt/skip.hpp>
#include <takt/stage.hpp>
#include <takt/system.hpp>
#include <takt/tbb.hpp>
#include <takt/toolkit.hpp>
#include <takt/tween.hpp>

#include "expect.hpp"

namespace released::toolkit {

using namespace std::chrono_literals;

void steps(takt::World& world, int count) {
  for (int i = 0; i < count; ++i) world.step();
}

takt::Task<int> after(int frames, int value) {
  co_await takt::wait_frames(frames);
  co_return value;
}

void tweens() {
  namespace ease = takt::ease;
  for (const takt::Easing curve :
       {ease::linear, ease::in_quad, ease::out_quad, ease::in_out_quad, ease::in_cubic, ease::out_cubic,
        ease::in_out_cubic, ease::in_sine, ease::out_sine, ease::in_out_sine, ease::in_back, ease::out_back,
        ease::in_out_back, ease::in_elastic, ease::out_elastic, ease::in_out_elastic, ease::in_bounce,
        ease::out_bounce, ease::in_out_bounce})
    expect(curve(0) == 0 && curve(1) == 1);
  expect(close_to(ease::in_quad(0.5F), 0.25));

  takt::World world{{.frames_per_second = 10}};
  float& x = world.make<float>(0.0F);
  bool& lit = world.make<bool>(true);
  int& frame = world.make<int>(1);
  world.spawn([&x]() -> takt::Task<> { co_await takt::tween(x, 100, 1s, ease::linear); });
  const takt::TaskHandle blink = world.spawn(
      [&]() -> takt::Task<> { co_await takt::all(takt::toggle(lit, 300ms), takt::toggle(frame, 2, 300ms)); });
  world.step();
  expect(!lit && frame == 2);
  steps(world, 5);
  expect(close_to(x, 50) && lit && frame == 1);
  steps(world, 2);
  blink.cancel();
  steps(world, 3);
  expect(x == 100 && lit && frame == 1);
}

struct Moth {
  int age = 0;
  void update() { ++age; }
  takt::Task<> run() { co_await takt::wait_frames(3); }
};

void actors() {
  takt::World world;
  auto& moths = world.make<takt::Actors<Moth>>();
  const takt::Handle<Moth> first = moths.add();
  const takt::Handle<Moth> second = moths.add();
  moths.add(100);
  steps(world, 2);
  expect(moths.size() == 3 && moths.get(first)->age == 2 && moths.scope_of(first) != nullptr);
  expect(moths.remove(second));
  moths.remove_if([](const Moth& moth) { return moth.age > 100; });
  moths.for_each([&](takt::Handle<Moth> handle, Moth& /*moth*/) { expect(handle == first); });
  for (const Moth& moth : moths) expect(moth.age == 2);
  steps(world, 2);
  expect(moths.empty() && !moths.get(first));
  moths.add();
  moths.clear();
  expect(moths.empty());
}

takt::Task<> claim(takt::Exclusive& legs, int priority, int frames, std::optional<int>& result) {
  result = co_await legs.claim(priority, after(frames, priority));
}

void exclusives() {
  std::optional<int> walked = 0;
  std::optional<int> fled;
  takt::World world;
  auto& legs = world.make<takt::Exclusive>();
  world.spawn(claim, legs, 1, 100, walked);
  steps(world, 2);
  expect(legs.priority() == 1);
  world.spawn(claim, legs, 5, 2, fled);
  steps(world, 6);
  expect(!walked && fled == 5 && !legs.priority());
}

takt::Task<int> film() {
  co_await takt::skipping();
  co_await takt::wait_frames(20);
  expect(static_cast<bool>(takt::skipping()));
  co_return co_await takt::unskippable(after(5, 3));
}

void skips() {
  int choice = 0;
  takt::World world;
  auto& request = world.make<takt::Pulse>();
  world.spawn([&]() -> takt::Task<> { choice = co_await takt::skippable(request, film()); });
  world.step();
  expect(!takt::skipping(world));
  request.emit();
  do world.step();
  while (takt::skipping(world));
  expect(world.frame() > 20 && choice == 0);
  steps(world, 6);
  expect(choice == 3);
}

takt::Task<> fetch(takt::Inbox& inbox, std::string& got) {
  takt::Request text = inbox.request<std::string>([](const takt::Sender<std::string>& sender) {
    expect(sender.wanted());
    sender.send("level");
  });
  expect(!text.ready());
  const takt::string level = co_await text;
  got.assign(level.begin(), level.end());
  auto number = inbox.request<int>([](const takt::Sender<int>& sender) { sender.fail("no disk"); });
  try {
    co_await number;
  } catch (const takt::Error&) {
    got += " failed";
  }
}

void inboxes() {
  std::string got;
  takt::World world;
  takt::Inbox inbox{world};
  world.spawn(fetch, inbox, got);
  for (std::uint64_t ticket = 1; ticket <= 2; ++ticket) {
    world.step();
    const std::vector<takt::Delivery> arrived = inbox.collect();
    expect(arrived.size() == 1 && arrived[0].ticket == ticket && arrived[0].failed == (ticket == 2));
    expect(!arrived[0].bytes.empty() && arrived[0].bytes.size() < takt::Delivery::size_limit);
    inbox.deliver(takt::Deliveries{arrived});
  }
  world.step();
  expect(got == "level failed");
}

struct Herd {
  std::array<int, 500> weights{};
  int total = 0;
  int last = 0;
};

struct Add {
  int amount;
  void apply(Herd& herd) const {
    herd.total += amount;
    herd.last = amount;
  }
};

struct Miss {
  int* target(Herd& /*herd*/) const { return nullptr; }
  void apply(Herd& /*herd*/, int& /*weight*/) const { expect(false); }
};

struct Backwards final : takt::Executor {
  void run(std::size_t count, const Jobs& jobs) override {
    while (count > 0) jobs.run(--count);
  }
};

int graze(takt::Executor* executor) {
  takt::World world{{.executor = executor}};
  Herd& herd = world.make<Herd>();
  auto& stage = world.make<takt::Stage<Herd>>("herd", herd);
  takt::System& mark =
      stage.add("mark", [](const Herd&, takt::Tick& tick, takt::ActionBuffer<Add, Miss>& out) {
        out.push(Add{tick.dt() > 0 ? -1 : 0});
        out.push(Miss{});
      });
  takt::System& weigh = stage.add_each(
      "weigh", &Herd::weights, [](const Herd&, const int& weight, takt::Tick&, takt::ActionBuffer<Add>& out) {
        out.push(Add{weight});
      });
  takt::System& feed =
      stage.add_update("feed", &Herd::weights,
                       [](const Herd&, int& weight, takt::Tick& tick) { weight += tick.random(1, 9); });
  mark.after(weigh);
  feed.before(weigh);
  expect(mark.name() == "mark");
  stage.run();
  const takt::TaskHandle running = stage.start(takt::Phase::physics);
  steps(world, 2);
  expect(running.running() && herd.last == -1 && stage.applied() == 1503 && stage.skipped() == 3);
  return herd.total;
}

void stages() {
  Backwards backwards;
  const int total = graze(nullptr);
  expect(total > 1000 && graze(&backwards) == total && graze(takt::make_tbb_executor(2).get()) == total);
  takt::Tick tick{7, 0.5, 1};
  expect(tick.frame() == 7 && tick.dt() == 0.5 && tick.random() < 1);
}

}  // namespace released::toolkit

void released::use_toolkit() {
  toolkit::tweens();
  toolkit::actors();
  toolkit::exclusives();
  toolkit::skips();
  toolkit::inboxes();
  toolkit::stages();
}
