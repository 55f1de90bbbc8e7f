// Random tables, links and input. Whatever happens, a confirmed frame is that of a game that never guessed.

#include <map>
#include <random>

#include "net/party.hpp"

namespace net_property_test {

using namespace party;

// Presses all that lets the game go on, and keeps what it gave.
struct RandomPlayer {
  takt::Input operator()(std::int64_t frame) {
    const std::array actions{takt::Action::right, takt::Action::confirm,
                             takt::Action::pause, duel::block,
                             duel::ring,          duel::fetch};
    takt::Input input = last.repeated();
    takt::SeatInput& seat = input.seats[0];
    if (random() % 3 == 0) seat.held ^= actions[random() % actions.size()].bit();
    if (random() % 9 == 0) seat.bounced = actions[random() % actions.size()].bit();
    if (random() % 9 == 0) seat.axes[0] = static_cast<std::int16_t>(random());
    if (random() % 9 == 0) input.seats[0].mouse.moved_x = static_cast<std::int16_t>(random());
    if (random() % 50 == 0) seat.settings.back() = static_cast<std::int16_t>(random());
    if (random() % 50 == 0) seat.text = {'\xc3', '\xa9'};
    seat.hold(duel::rest, random() % 150 == 0);
    seat.hold(duel::film, films && random() % 200 == 0);
    EXPECT_TRUE(given.emplace(frame, input).second) << "asked twice for frame " << frame;
    return last = input;
  }

  std::mt19937 random;
  bool films;
  std::map<std::int64_t, takt::Input> given{};
  takt::Input last{};
};

struct NetworkProperty : testing::TestWithParam<unsigned>, Party {
  NetworkProperty() : Party(rough, GetParam()) {}

  double up_to(double most) { return most * static_cast<double>(random() % 1000) / 1000; }

  takt::net::Conditions any_conditions() {
    return {Seconds{up_to(0.15)}, Seconds{up_to(0.05)}, up_to(0.3), up_to(0.2), up_to(0.2)};
  }

  void change_link(const Machine& machine) {
    const takt::net::Conditions to_listener = any_conditions();
    network.set_conditions(*machine.link, to_listener, any_conditions());
  }

  void add_machine(takt::net::Options options) {
    options.players = players;
    options.window = static_cast<int>(random() % 13);
    if (random() % 2 == 0) options.input_delay = static_cast<int>(random() % 6);
    Machine& machine = machines.empty() ? listen(options) : join(options);
    if (machine.link) change_link(machine);
    machine.player = std::ref(hands.emplace_back(RandomPlayer{std::mt19937{random()}, films}));
    machine.clock = 0.98 + up_to(0.04);
    machine.local.answer = "from " + std::to_string(machines.size());
  }

  std::mt19937 random{GetParam()};
  const bool films = GetParam() % 2 == 1;
  const std::size_t players = 2 + (random() % 3);
  std::deque<RandomPlayer> hands;
};

TEST_P(NetworkProperty, RandomLinksAndInputEndOnTheChecksumsOfAnOfflineRun) {
  const std::int64_t last_frame = films ? 1000 : 300;
  for (std::size_t index = 0; index < players; ++index)
    add_machine({.paced = random() % 5 != 0, .last_frame = last_frame});
  run(up_to(0.5));
  add_machine({.spectate = true});
  run_to_end(300);
  expect_all_finished_on(last_frame);
  if (films) return;

  // Without skips, each frame has just what its players gave.
  const takt::Replay replay = machines.front()->recording();
  for (std::size_t index = 0; index < players; ++index) {
    const std::size_t seat = machines[index]->seat().value();
    for (std::int64_t frame = 1; frame <= last_frame; ++frame) {
      ASSERT_EQ(replay.inputs.input(frame).seats[seat], hands[index].given.at(frame).seats[0]);
      ASSERT_EQ(replay.inputs.input(frame).seats[seat].mouse, hands[index].given.at(frame).seats[0].mouse);
    }
  }
}

TEST_P(NetworkProperty, MachinesComeAndGoAndNoneConfirmsAWrongFrame) {
  const Seconds timeout{1.5};
  for (std::size_t index = 0; index < players; ++index) add_machine({.timeout = timeout});
  for (int event = 0; event < 12; ++event) {
    run(up_to(1.2));
    Machine& victim = machines[1 + (random() % (machines.size() - 1))];
    const auto choice = random() % 8;
    if (choice == 0) victim->leave();
    if (choice == 1) victim.stopped = !victim.stopped;
    if (choice == 2) network.set_conditions(*victim.link, dead, rough);
    if (choice == 3) network.set_conditions(*victim.link, rough, dead);
    if (choice == 4) change_link(victim);
    if (choice >= 5) add_machine({.spectate = choice == 5, .timeout = timeout});
  }
  for (Machine& machine : machines) machine.stopped = false;
  run(2);
  EXPECT_FALSE(machines.front()->ending()) << machines.front().message();
  EXPECT_THAT(machines.front().notices, testing::Not(testing::ContainsRegex("no game sends|differ")));
  machines.front()->leave();
  run_to_end();
  expect_offline_result();
  for (const Machine& machine : machines)
    EXPECT_THAT(machine.message(), testing::Not(testing::HasSubstr("no game sends")));
}

INSTANTIATE_TEST_SUITE_P(Seeds, NetworkProperty, testing::Range(0U, 12U));

}  // namespace net_property_test
