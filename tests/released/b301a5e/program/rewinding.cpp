#include <imgui.h>

#include <fstream>
#include <memory>
#include <sstream>
#include <string>
#include <takt/check.hpp>
#include <takt/divergence.hpp>
#include <takt/heap_guard.hpp>
#include <takt/history.hpp>
#include <takt/input_log.hpp>
#include <takt/inspect.hpp>
#include <takt/inspector.hpp>
#include <takt/observer.hpp>
#include <takt/reconciler.hpp>
#include <takt/replay.hpp>
#include <takt/rollback.hpp>
#include <takt/session.hpp>
#include <takt/simulation.hpp>
#include <takt/stepper.hpp>
#include <takt/trace.hpp>
#include <takt/version.hpp>
#include <takt/waveform.hpp>
#include <tuple>

#include "expect.hpp"
#include "tally.hpp"

namespace released::rewinding {

static_assert(std::tuple{takt::version_major, takt::version_minor, takt::version_patch} >=
              std::tuple{0, 1, 0});

/// A world that adds up its inputs.
struct Adder {
  Adder() {
    world.watch("total", total);
    world.spawn([this]() -> takt::Task<> {
      for (;; co_await takt::next_frame()) total += input + stray;
    });
  }

  takt::Stepper<int> stepper() {
    return {world, [this](const int& value) {
              input = value;
              world.step();
              stray += drift;
            }};
  }

  int stray = 0;  // outside the world
  int drift = 0;
  takt::World world;
  int& input = world.make<int>(0);
  int& total = world.make<int>(0);
};

void histories() {
  Adder adder;
  const takt::Stepper<int> stepper = adder.stepper();
  stepper.step(100);
  expect(&stepper.world() == &adder.world && stepper.collect().empty());
  takt::History<int> history{stepper, takt::HistoryOptions{.memory_budget = std::size_t{32} << 20U}};
  for (int i = 1; i <= 10; ++i) history.step(i);
  history.seek(4);
  expect(adder.total == 106 && history.frame() == 4 && history.first_frame() == 1);
  expect(history.last_frame() == 11 && history.inputs().input(11) == 10 && history.memory() > 0);
  history.step(50);
  expect(adder.total == 156 && history.last_frame() == 5);
  expect(throws<takt::Error>([&] { history.seek(6); }));

  takt::InputLog<int> log;
  log.push(3);
  log.repeat(4);
  log.truncate(3);
  expect(log.first_frame() == 0 && log.last_frame() == 3 && log.input(3) == 3 && log.deliveries(1).empty());
}

void rollbacks() {
  Adder adder;
  takt::Rollback<int> rollback{adder.stepper(), takt::RollbackOptions{.max_saved_frames = 8}};
  const std::int64_t start = rollback.save();
  const std::uint64_t before = adder.world.checksum();
  rollback.advance(5);
  expect(rollback.save() == 1 && rollback.checksum(start) == before && rollback.checksum(1) != before);
  rollback.load(start);
  rollback.advance(7);
  rollback.confirm(rollback.save());
  expect(adder.total == 7 && rollback.frame() == 1 && rollback.confirmed_frame() == 1);

  std::string heard;
  const auto say = [&](char what) {
    return [&heard, what](const char& effect, takt::Reconciler<char>::Id /*id*/) { heard += {what, effect}; };
  };
  takt::Reconciler<char> reconciler{{.start = say('+'), .stop = say('-'), .confirm = say('!')}};
  reconciler.record(1, {'a', 'b'});
  reconciler.record(1, {'a', 'c'});
  reconciler.record(2, {'d'});
  reconciler.rewind(1);
  reconciler.confirm(1);
  expect(heard == "+a+b-b+c+d-d!a!c");
}

void checks() {
  Adder adder;
  const takt::Stepper<int> stepper = takt::checked(adder.stepper());
  for (int i = 0; i < 3; ++i) stepper.step(1);
  expect(adder.total == 3);
  adder.drift = 1;
  try {
    stepper.step(1);
    expect(false);
  } catch (const takt::Divergence& divergence) {
    expect(divergence.first_frame() <= 4 && divergence.last_frame() == 4);
    expect(divergence.difference() && divergence.difference()->name == "total");
  }

  const std::vector<takt::Reading> one{{"x", 1.0}};
  const std::vector<takt::Reading> two{{"x", 2.0}};
  const std::optional<takt::Difference> difference = takt::first_difference(one, two);
  expect(difference && difference->expected == one[0].value && difference->actual == two[0].value);
  expect(!takt::first_difference(one, one) && !takt::to_string(difference.value()).empty());
}

void guards() {
  const takt::HeapGuard guard;
  std::unique_ptr<int> cache;
  takt::World world;
  world.spawn([&cache]() -> takt::Task<> {
    {
      const takt::HeapGuard::Exempt exempt;
      cache = std::make_unique<int>(1);
    }
    int* const cached = cache.get();
    co_await takt::next_frame();
    const std::vector<int> heap(100, *cached);
    co_await takt::forever();
    expect(heap.empty());
  });
  world.step();
  expect(world.snapshot().size() > 0);
  world.step();
  expect(throws<takt::Error>([&] { static_cast<void>(world.snapshot()); }));
}

void replays(const Paths& paths) {
  const std::filesystem::path file = paths.scratch / "session.replay";
  const takt::ReplayHeader header{.game = "tally", .seed = 5, .frames_per_second = 60};
  std::uint64_t checksum = 0;
  {
    takt::Simulation simulation{tally_game(), {.seed = 5}};
    takt::Session session{
        simulation,
        takt::SessionOptions{.rewind = true, .history{}, .check = true, .record = file, .replay{}}};
    for (int i = 0; i < 10; ++i) session.step(firing(i % 2 == 0));
    session.seek(4);
    expect(session.can_rewind() && session.frame() == 4 && session.last_frame() == 10 &&
           session.memory() > 0);
    session.step(firing());
    expect(simulation.shared<Tally>().shots == 3 && session.recording().inputs.last_frame() == 5);
    session.stop_rewinding();
    session.finish();
    checksum = simulation.world().checksum();
  }
  const takt::Replay replay = takt::Replay::load(file);
  expect(replay.header.game == "tally" && replay.header.seed == 5 && !replay.cut_off);
  {
    takt::Simulation simulation{tally_game(), {.seed = 5}};
    takt::Session session{simulation, {.replay = replay}};
    while (session.replaying()) session.step();
    expect(simulation.world().checksum() == checksum);
  }
  {
    takt::Simulation simulation{tally_game(), {.seed = 5}};
    takt::Session session{simulation};
    expect(session.catch_up(replay).empty() && simulation.world().checksum() == checksum);
  }

  takt::ReplayWriter writer{paths.scratch / "written.replay", header};
  for (int i = 0; i < 3; ++i) writer.add(firing());
  writer.rewind(2);
  writer.add_checksum(99);
  writer.flush();
  expect(writer.last_frame() == 2);
  writer.finish();
  takt::Replay::load(paths.scratch / "written.replay").save(paths.scratch / "saved.replay");
  std::ifstream stream{paths.scratch / "saved.replay", std::ios::binary};
  const takt::Replay saved = takt::Replay::read(stream);
  expect(saved.header == header && saved.inputs.input(2) == firing() && saved.checksums.at(2) == 99);

  const takt::Replay stored = takt::Replay::load(paths.release / "replays/vault_walkthrough.replay");
  expect(stored.header.game == "vault" && stored.inputs.last_frame() == 1674);
}

struct Counter final : takt::Observer {
  using Observer::Observer;
  void begin_frame(std::int64_t frame) override { latest = frame; }
  void end_frame() override { ++frames; }
  void begin_turn(takt::TaskView /*task*/) override { ++turns; }
  void end_turn() override { ++ended; }
  void begin_span(std::string_view /*name*/) override {}
  void end_span() override {}

  std::int64_t latest = 0;
  int frames = 0;
  int turns = 0;
  int ended = 0;
};

takt::Task<> linger() { co_await takt::any(takt::wait_frames(50), takt::forever()); }

void views() {
  takt::World world;
  const Counter counter{world};
  auto& room = world.make<takt::Scope>();
  room.set_name("room");
  world.watch("height", world.make<double>(2.5));
  const takt::TaskHandle handle = room.spawn({.name = "guard", .phase = takt::Phase::late}, linger);
  world.step();
  expect(counter.latest == 1 && counter.frames == 1 && counter.turns == 1 && counter.ended == 1);

  const takt::WorldView view{world};
  expect(view.frame() == 1 && view.task_count() == 1 && view.tasks().size() == 1);
  const takt::TaskView task = view.find(handle).value();
  expect(task.name() == "guard" && task.phase() == takt::Phase::late && task.handle().running());
  expect(task.id() == view.tasks()[0].id() && task.spawned_at().line() > 0 && !task.text().empty());
  const takt::LineView line = task.line();
  expect(line.branches().size() == 2 && !line.waiting_for().empty() && !line.branches()[0].ended());
  const takt::Await await = line.awaits().at(0);
  expect(!await.function.empty() && await.where.line() > 0);
  const takt::ScopeView scope = task.scope();
  expect(scope.name() == "room" && !scope.paused() && scope.speed() == 1 && scope.frame() == 1);
  expect(scope.parent().value().id() == view.root().id() && !scope.holder() && scope.children().empty());
  expect(scope.task_count() == 1 && scope.tasks().size() == 1);
  const takt::WatchView watch = view.watches().at(0);
  expect(watch.name() == "height" && watch.kind() == takt::WatchView::Kind::real);
  expect(std::get<double>(watch.value()) == 2.5 && watch.id() == view.watches()[0].id());
  const std::uint64_t revision = view.watch_revision();
  world.watch("more", [] { return true; });
  expect(view.watch_revision() != revision);
  const takt::MemoryUse memory = view.memory();
  expect(memory.live > 0 && memory.live <= memory.used && memory.used <= memory.committed &&
         memory.limit > 0);
  std::ostringstream text;
  text << view << task;
  expect(text.str() == view.text() + task.text());
}

bool has(const std::filesystem::path& file, std::string_view words) {
  std::ostringstream text;
  text << std::ifstream{file}.rdbuf();
  return text.str().find(words) != std::string::npos;
}

void tools(const Paths& paths) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().DisplaySize = {800, 600};
  ImGui::GetIO().Fonts->Build();
  {
    Adder adder;
    takt::Waveform waveform{paths.scratch / "total.vcd"};
    takt::Trace trace{paths.scratch / "trace.json"};
    takt::Inspector inspector{adder.world};
    trace.follow(adder.world);
    expect(inspector.may_step());
    adder.world.step();
    waveform.sample(adder.world);
    inspector.sample();
    waveform.flush();
    trace.finish();
    expect(has(paths.scratch / "total.vcd", "total") && has(paths.scratch / "trace.json", "\"ph\""));

    ImGui::NewFrame();
    ImGui::Begin("panels");
    expect(!inspector.draw_transport(0, 1));
    inspector.draw_tasks();
    inspector.draw_waveforms();
    inspector.draw_costs();
    ImGui::End();
    ImGui::Render();

    adder.world.on_fault([&](const takt::Fault& fault) { inspector.report(fault); });
    adder.world.spawn([]() -> takt::Task<> {
      throw takt::Error{"stop"};
      co_return;
    });
    adder.world.step();
    expect(!inspector.may_step());
  }
  ImGui::DestroyContext();
}

}  // namespace released::rewinding

void released::use_rewinding(const Paths& paths) {
  rewinding::histories();
  rewinding::rollbacks();
  rewinding::checks();
  rewinding::guards();
  rewinding::replays(paths);
  rewinding::views();
  rewinding::tools(paths);
}
