// What a loop uses: saves, the network, the explorer and the host.

#include <imgui.h>

#include <sstream>
#include <takt/explorer.hpp>
#include <takt/gameplay.hpp>
#include <takt/host/sdl.hpp>
#include <takt/host/tools.hpp>
#include <takt/inspector.hpp>
#include <takt/json.hpp>
#include <takt/net.hpp>
#include <takt/net/enet.hpp>
#include <takt/saves.hpp>
#include <thread>

#include "expect.hpp"

namespace second::loops {

using namespace std::chrono_literals;
using takt::Action;
namespace net = takt::net;

// This game wrote the files saves/tally_*.

struct Tally {
  Tally() {
    takt::watch("level", level);
    takt::watch("score", score);
  }

  std::uint8_t level = 0;
  int score = 0;
  takt::Outbox<int> trophies;
};

struct Menu : takt::Scene<Tally> {
  [[nodiscard]] bool is_menu() const override { return true; }

  takt::Task<> run() override {
    static_cast<void>(co_await saves().save(1, "Zoë"));
    scenes().clear();
  }
};

template <int gain>
struct Level : takt::Scene<Tally> {
  void enter() override { audio().music().play(takt::TrackId{shared().level}, 10s); }

  void handle_input() override {
    const auto next = static_cast<std::byte>(shared().level + 1);
    if (input()[Action::up].pressed()) saves().checkpoint(std::span{&next, 1});
    if (input()[Action::pause].pressed()) scenes().template push<Menu>();
  }

  takt::Task<> run() override {
    for (;;) {
      co_await takt::wait(110ms);
      shared().score += gain * static_cast<int>(takt::random() * 100);
    }
  }
};

template <int gain>
takt::Game tally() {
  takt::Game game{.name = "tally", .version = gain};
  game.scenes.add<Level<gain>>("level");
  game.resume = [](takt::Simulation& simulation, const takt::Checkpoint& checkpoint) {
    simulation.shared<Tally>().level = std::to_integer<std::uint8_t>(checkpoint.value.at(0));
  };
  return game;
}

takt::Input holding(Action action, bool down = true) {
  takt::Input input;
  input.seats[0].hold(action, down);
  return input;
}

/// What replays/every_field.replay holds.
takt::Replay every_field() {
  takt::Replay replay{
      {.game = "fields", .seed = 0xfedcba9876543210, .frames_per_second = 50, .game_version = 70'000}};
  takt::Input input;
  for (std::size_t seat = 0; seat < takt::Input::seat_count; ++seat) {
    input.seats[seat] = {.held = 0x80000001U << seat,
                         .bounced = 6,
                         .axes{1, -2, 3, -32767, 5, 32767},
                         .rebinding{takt::Rebinding::Outcome::bound, 2, 772, 9},
                         .settings{-1000, 0, 1, 4},
                         .text{'Z', 'o', '\xc3', '\xab', '\b', '6', '7', '8', '\n'},
                         .absent = seat == 2};
    input.seats[seat].settings[18] = -7;
    input.mouse_of(seat) = {static_cast<std::int16_t>(seat), -2, 3, -4, 5, -6};
    replay.inputs.push(input);
  }
  replay.inputs.push(input,
                     std::vector<takt::Delivery>{{.ticket = 3, .failed = true, .bytes{std::byte{'x'}}}});
  replay.inputs.push(input.repeated());
  replay.inputs.push({});
  replay.checksums[7] = 0x0123456789abcdef;
  return replay;
}

void stored_files(const Paths& paths) {
  // Loads, and gives the checksum after playing on to frame 300 with up held.
  const auto play_on = [&](const takt::Game& game, const char* name, std::int64_t lost = 0) {
    const std::filesystem::path file = paths.release / "saves" / name;
    takt::Simulation simulation{game, {.seed = 5}};
    takt::SessionOptions options;
    if (file.extension() == ".replay") {
      options.replay = takt::Replay::load(file);
      options.ignore_checksums = game.version != options.replay->header.game_version;
      expect(options.replay->header.start && options.replay->header.rules == takt::Rules::version_2);
    } else {
      takt::SaveLoader loader{simulation, takt::Save::load(file), name};
      while (!loader.advance([] { return false; })) expect(loader.progress() <= 1);
      options.loaded = loader.finish();
      expect(options.loaded->report ==
             takt::LoadReport{.game_version = 1, .frames_lost = lost, .newest_lost = false});
    }
    takt::Session session{simulation, options};
    while (session.frame() < 300) session.step(holding(Action::up));
    expect(session.try_seek(session.first_frame(), [] { return true; }) &&
           session.try_seek(300, [] { return true; }));
    expect(session.simulation().audio().music().held().size() == 2);
    return simulation.checksum();
  };
  expect(play_on(tally<1>(), "tally_seed.save") == 0x6ead7d1b6e0512b8);
  expect(play_on(tally<1>(), "tally_checkpoint.save") == 0x6ead7d1b6e0512b8);
  expect(play_on(tally<2>(), "tally_checkpoint.save", 69) == 0xbf2d210f6a953e6a);
  expect(play_on(tally<1>(), "tally_slot.save") == 0x2496baf98e3a9ec9);
  expect(play_on(tally<1>(), "tally_loaded.replay") == 0x6ead7d1b6e0512b8);
  expect(play_on(tally<2>(), "tally_loaded.replay") != 0x6ead7d1b6e0512b8);

  const takt::Save slot = takt::Save::load(paths.release / "saves/tally_slot.save");
  expect(slot.name == "Zoë" && slot.date.time_since_epoch() == 1798315660s && slot.watched &&
         slot.leaves_menus);
  slot.save(paths.scratch / "copy.save");
  expect(takt::Save::load(paths.scratch / "copy.save") == slot &&
         takt::Save::decode(slot.encode(), "copy") == slot);

  expect(takt::Replay::load(paths.release / "replays/every_field.replay") == every_field());
  std::stringstream whole, streamed;
  slot.replay.write(whole, "whole");
  expect(takt::Replay::read(whole) == slot.replay);
  takt::ReplayWriter{streamed, "streamed", {.game = "tally"}}.add(holding(Action::up));
  expect(takt::Replay::read(streamed).inputs.input(1) == holding(Action::up));
}

struct Progress {
  int floor = 1;
  int coins = 4;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Progress, floor, coins)

struct Title : takt::Scene<Progress> {
  takt::Task<> run() override {
    saves().checkpoint(takt::to_checkpoint(Progress{.floor = 2}));
    co_await takt::forever();
  }
};

struct Floor : takt::Scene<Progress> {
  void enter() override { takt::watch("coins", shared().coins); }

  takt::Task<> run() override {
    using Outcome = takt::SaveResult::Outcome;
    takt::SaveResult result = co_await saves().save(3, "first");
    if (result.outcome == Outcome::loaded) {
      expect(saves().loaded().has_value());
      shared().coins = 100;
      co_await takt::forever();
    }
    expect(result.done() && result.outcome == Outcome::done && saves().available() &&
           saves().failure().empty());
    result = co_await saves().save(3, "second");
    const takt::SaveSlot& slot = *saves().slot(3);
    expect(slot.number == 3 && slot.name == "second" && slot.has_previous && slot.problem.empty() &&
           slot.played > 0s);
    expect(slot.date.time_since_epoch() > 0s && saves().slots().front().number == takt::SaveSlot::autosave);
    result = co_await saves().erase(takt::SaveSlot::autosave);
    expect(result.done() && saves().slots().size() == 1);
    result = co_await saves().load(3);
    expect(result.outcome == Outcome::failed && result.cause == "not now");
    result = co_await saves().load_previous(3);
  }
};

void slots(const Paths& paths) {
  static_assert(takt::SaveSlot::count >= 100 && takt::SaveSlot::name_limit >= 256 &&
                takt::Checkpoint::size_limit >= 16 << 20);
  takt::Game game{.name = "climb", .version = 7};
  game.scenes.add<Title>("title");
  game.resume = [](takt::Simulation& simulation, const takt::Checkpoint& checkpoint) {
    simulation.shared<Progress>() = takt::from_checkpoint<Progress>(checkpoint);
    simulation.scenes<Progress>().push<Floor>();
  };
  int flushes = 0;
  takt::SaveStore store{
      game, {.folder = paths.scratch / "slots", .autosave = true, .threaded = false, .flush = [&] {
               return ++flushes, std::string{};
             }}};
  takt::Simulation first{game};
  takt::Session session{first};
  const auto next_load = [&] {
    std::optional<takt::Save> save;
    for (int frame = 0; frame < 100 && !save; ++frame) store.step(session), save = store.take_load();
    return save.value();
  };
  expect(next_load().name == "second");
  store.load_failed("not now");
  const takt::Save save = next_load();
  expect(save.name == "first" && !save.newest_lost && flushes > 0 && first.saves().slot(3) != nullptr);

  takt::Simulation second{game};
  const takt::LoadedGame loaded = takt::SaveLoader{second, save}.finish();
  expect(loaded.leaves_menus && loaded.past.inputs.last_frame() == save.frame() &&
         second.checksum() == save.checksum);
  takt::Session resumed{second, {.loaded = loaded}};
  for (int frame = 0; frame < 3; ++frame) store.step(resumed, {});
  expect(second.shared<Progress>().coins == 100 && second.shared<Progress>().floor == 2);
  expect(takt::Save::of(resumed).checksum == takt::Save::of(second, resumed.recording()).checksum);
  store.quit(resumed);
  store.finish();
  expect(store.flushed() && takt::Save::load(paths.scratch / "slots/slot-0.save").frame() == resumed.frame());

  const takt::Checkpoint checkpoint = second.checkpoint().value();
  expect(checkpoint.frame == 1 && second.checkpoint_frame() == 1 && checkpoint.game_version == 7 &&
         !checkpoint.carried.empty());
  nlohmann::json value = takt::json_of(checkpoint);
  value.erase("floor");
  expect(takt::with_defaults<Progress>(value).floor == 1);
  takt::Simulation third{game};
  third.resume(checkpoint);
  expect(third.world().frame() == 1 && third.shared<Progress>().floor == 2);
}

/// Counts the presses of the first two seats.
struct Duel : takt::Scene<Tally> {
  void enter() override {
    takt::watch("won", [this] { return shared().score >= 30; });
    takt::always("no dozen", [this] { return shared().score != 12; });
    scope().spawn([]() -> takt::Task<> { co_await takt::forever(); });
  }

  void update() override {
    if (takt::frame() == 2) shared().trophies.emit(5);
    if (input().seat(0)[Action::left].pressed()) shared().score += 10;
    if (input().seat(0)[Action::right].pressed()) shared().score += 1;
    if (!input().seat(1)[Action::left].pressed()) return;
    shared().score += 100;
    audio().play(takt::Tone{});
    input().seat(1).rumble(1, 1s);
  }
};

takt::Game duel() {
  takt::Game game{.name = "duel", .size{96, 54}};
  game.scenes.add<Duel>("duel");
  return game;
}

/// A link of the user's own.
struct Relay final : net::Link {
  explicit Relay(net::Link& to) : inner(&to) {}

  void send(net::Peer peer, std::span<const std::byte> packet) override {
    expect(packet.size() <= net::max_packet_size);
    inner->send(peer, packet);
  }
  std::optional<net::LinkEvent> receive() override {
    std::optional<net::LinkEvent> event = inner->receive();
    if (event && event->kind == net::LinkEvent::Kind::connected) peers.push_back(event->peer);
    if (event && event->kind == net::LinkEvent::Kind::packet) expect(!event->bytes.empty());
    if (event && event->kind == net::LinkEvent::Kind::disconnected) cause = event->cause;
    return event;
  }
  void disconnect(net::Peer peer) override { inner->disconnect(peer); }

  net::Link* inner;
  std::vector<net::Peer> peers;
  std::string cause;
};

/// Presses left in frames 20 and 40.
struct Machine {
  net::Handlers handlers() {
    return {.input = [](std::int64_t frame) { return holding(Action::left, frame == 20 || frame == 40); },
            .play = [this](const takt::Sound&) { ++sounds; },
            .confirmed = [this](takt::Simulation&) { ++frames, requests += session->requests().size(); },
            .notice = [this](const std::string&) { ++notices; }};
  }
  void listen(net::Link& link, const net::Options& options) {
    simulation.emplace(duel(), takt::WorldOptions{.seed = 9});
    session = net::Session::listen(link, *simulation, handlers(), options);
  }
  void join(net::Link& link, const net::Options& options = {}, const takt::Game& game = duel()) {
    const net::Session::Start start = [this, game](std::uint64_t seed) -> takt::Simulation& {
      return simulation.emplace(game, takt::WorldOptions{.seed = seed});
    };
    session = net::Session::join(link, start, handlers(), options);
  }
  void expect_the_whole_game() {
    expect(session->ending() && session->ending()->kind == net::Ending::Kind::finished &&
           !session->ending()->failed());
    expect(session->confirmed_frame() == 60 && frames == 60 && simulation->shared<Tally>().score == 220);
    expect(simulation->world().seed() == 9 && session->started() && !session->catching_up());
  }

  std::optional<takt::Simulation> simulation;
  std::optional<net::Session> session;
  std::size_t sounds = 0, frames = 0, requests = 0, notices = 0;
};

template <class Wait>
void play_until_closed(std::initializer_list<Machine*> machines, Wait wait) {
  const auto closed = [](const Machine* machine) { return machine->session->closed(); };
  for (int picture = 0; picture < 50'000 && !std::ranges::all_of(machines, closed); ++picture) {
    const takt::Seconds elapsed = wait();
    for (Machine* machine : machines) expect(machine->session->update(elapsed).steps >= 0);
  }
}

void simulated_network(const Paths& paths) {
  using Kind = net::Ending::Kind;
  const net::Conditions rough{
      .latency = 40ms, .jitter = 10ms, .loss = 0.1, .duplication = 0.1, .reordering = 0.1};
  net::SimulatedNetwork network{rough, 1};
  const auto tick = [&] { return network.advance(takt::Seconds{1.0 / 60}), takt::Seconds{1.0 / 60}; };
  Relay relay{network.listener()};
  net::Link& link = network.join();
  network.set_conditions(link, {}, rough);
  Machine host, guest, spectator, stranger;
  host.listen(relay, {.players = 2,
                      .max_spectators = 1,
                      .input_delay = 1,
                      .window = 8,
                      .timeout = 5s,
                      .paced = true,
                      .last_frame = 60,
                      .record = paths.scratch / "network.replay"});
  expect(!host.session->started() && host.session->awaited_seats() == std::vector<std::size_t>{1});
  guest.join(link);
  spectator.join(network.join(), {.spectate = true});
  stranger.join(network.join(), {}, tally<1>());
  play_until_closed({&host, &guest, &spectator, &stranger}, tick);
  for (Machine* machine : {&host, &guest, &spectator}) machine->expect_the_whole_game();
  expect(host.session->seat() == 0U && guest.session->seat() == 1U && !spectator.session->seat() &&
         relay.peers.size() == 3);
  expect(guest.sounds == 2 && guest.requests == 2 && host.requests == 0 && host.notices > 0);
  const net::Ending& refusal = stranger.session->ending().value();
  expect(refusal.kind == Kind::refused && refusal.failed() && !refusal.message.empty() &&
         !refusal.divergence);
  expect(!net::Ending{Kind::left}.failed() && net::Ending{Kind::lost}.failed() &&
         net::Ending{Kind::desync}.failed());
  expect(takt::Replay::load(paths.scratch / "network.replay").inputs == guest.session->recording().inputs);

  const net::Statistics& counts = host.session->statistics();
  expect(counts.round_trip >= 0s && counts.input_delay == 1 && counts.packets_sent > 0 &&
         counts.bytes_sent > 0);
  expect(counts.frames_rolled_back >= counts.rollbacks && counts.rollback_depth <= 8 && counts.stalls >= 0 &&
         counts.packets_ignored == 0);

  net::SimulatedNetwork empty;
  Machine alone;
  alone.listen(empty.listener(), {});
  alone.session->leave();
  play_until_closed({&alone}, [] { return 1s; });
  expect(alone.session->ending().value().kind == Kind::left);

  takt::SaveStore store{tally<1>(), takt::SaveStoreOptions{.folder = paths.scratch / "confirmed"}};
  takt::Simulation climbing{tally<1>()};
  climbing.step(holding(Action::up));
  store.autosave_confirmed(climbing);
  store.finish();
  expect(takt::Save::load(paths.scratch / "confirmed/slot-0.save").checksum == climbing.checksum());
}

void loopback() {
  const std::string code = net::make_code();
  net::EnetLink listener = net::EnetLink::listen({.address = "127.0.0.1:0", .code = code, .timeout = 60s});
  net::EnetLink joiner =
      net::EnetLink::join(net::EnetOptions{"127.0.0.1:" + std::to_string(listener.port()), code, 60s});
  Machine host, guest;
  host.listen(listener, {.timeout = 60s, .paced = false, .last_frame = 60});
  guest.join(joiner, {.timeout = 60s, .paced = false});
  play_until_closed({&host, &guest}, [] { return std::this_thread::sleep_for(1ms), 1ms; });
  host.expect_the_whole_game();
  guest.expect_the_whole_game();
}

bool wins(const takt::Script& script) {
  takt::Simulation simulation{duel()};
  simulation.world().on_fault([](const takt::Fault&) {});
  for (std::int64_t frame = 1; frame <= script.last_frame(); ++frame) simulation.step(script.at(frame));
  return simulation.shared<Tally>().score >= 30;
}

void explorer() {
  const takt::Game game = duel();
  const takt::ExploreHints hints{.position{takt::ExploreHints::Grid{.watch = "score", .step = 1}},
                                 .ignore{"level"},
                                 .avoid{Action::pause}};
  takt::Simulation opening{game};
  takt::Session session{opening};
  session.step(holding(Action::left));
  const takt::Exploration<takt::Replay> win = takt::explore(
      game, {.frames = 200'000,
             .goal = "won",
             .seed = 1,
             .threads = 1,
             .memory_budget = 64 << 20,
             .check = false,
             .world{},
             .start = session.recording(),
             .hints = hints,
             .progress = [](const takt::ExploreProgress& now) { return now.shortening || now.time < 1h; }});
  const takt::Finding<takt::Replay>& way = win.goal.value();
  expect(way.verified && way.message.empty() && way.replay.inputs.input(1) == holding(Action::left));
  expect(way.frames_before_shortening >= way.replay.inputs.last_frame() - 1);
  expect(wins({takt::to_script(way.replay, game.bindings), game.bindings}));

  const auto make = [](takt::World& world) {
    int& total = world.make<int>(0);
    world.watch("total", total);
    takt::always(world, "not seven", [&total] { return total != 7; });
    return takt::Stepper<int>{world, [&](int amount) { total += amount, world.step(); }};
  };
  const auto search =
      takt::explore<int>(make, {0, 2, 3}, takt::ExploreOptions{.time = 60s, .fault_limit = 1});
  expect(!search.goal && search.faults.size() == 1 && search.faults[0].verified &&
         !search.faults[0].message.empty());
  expect(search.search.frames > 0 && search.search.states > 0 && search.search.faults == 1);
  for (const takt::UnpassedAwait& await : win.unpassed)
    expect(!await.function.empty() && await.where.line() > 0);
  for (const std::string& note : win.notes) expect(!note.empty());
  expect(!takt::CrashHandler<takt::Replay>{});
}

struct Spy final : takt::host::Overlay {
  bool wants_text() override { return false; }
  bool stays_for_reload() override { return true; }
  void reloaded(const takt::host::OverlayContext& /*context*/) override {}
};

void host(const Paths& paths) {
  std::vector<int> trophies;
  int overlays = 0;
  takt::host::Options options{
      .make_overlay = [&](const takt::host::OverlayContext&) { return ++overlays, std::make_shared<Spy>(); },
      .history{.memory_budget = 1 << 20},
      .memory_limit = 16 << 20,
      .shipping = false,
      .keep_rewind = true,
      .keep_overlay = true,
      .drains{takt::host::Drain{&Tally::trophies, [&](const int& trophy) { trophies.push_back(trophy); }}},
      .keep_settings = false,
      .keep_saves = false,
      .make_network_overlay =
          [](const takt::host::NetworkOverlayContext& context) {
            expect(context.window && context.renderer && context.statistics && !context.font.empty() &&
                   !context.simulation.finished());
            return std::make_shared<Spy>();
          },
      .explore_hints{.avoid{Action::right}}};
  const auto run = [&](std::vector<const char*> flags) {
    flags.insert(flags.begin(), "duel");
    return takt::host::run(duel(), static_cast<int>(flags.size()), flags.data(), options);
  };
  const std::string save = (paths.scratch / "duel.save").string();
  expect(run({"--frames", "3", "--save", save.c_str()}) == 0 && overlays == 1 && trophies == std::vector{5});
  expect(run({"--headless", "--frames", "5", "--load", save.c_str()}) == 0 && trophies.size() == 1);
  const std::string script = (paths.scratch / "won.txt").string();
  expect(run({"--headless", "--explore", "60", "--goal", "won", "--record-script", script.c_str()}) == 0);
  expect(wins(takt::Script::load(script, duel().bindings)));
  options.shipping = true;
  expect(run({"--headless", "--frames", "1", "--from-a-launcher"}) == 0);
  expect(is_directory(takt::host::program_folder()) &&
         takt::host::player_folder(duel()).filename() == "duel");
}

void inspector() {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().DisplaySize = {800, 600};
  ImGui::GetIO().Fonts->Build();
  {
    takt::World before, after;
    takt::Inspector panels{before};
    panels.show(after);
    ImGui::NewFrame();
    panels.draw_network({});
    ImGui::Render();
    expect(panels.may_step());
  }
  ImGui::DestroyContext();
}

}  // namespace second::loops

void second::use_loops(const Paths& paths) {
  loops::stored_files(paths);
  loops::slots(paths);
  loops::simulated_network(paths);
  loops::loopback();
  loops::explorer();
  loops::host(paths);
  loops::inspector();
}
