#include "network_play.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <thread>
#include <utility>

#include "../control_names.hpp"
#include "../interrupts.hpp"
#include "../mixer.hpp"
#include "status.hpp"
#include "takt/net/enet.hpp"
#include "takt/saves/store.hpp"
#include "takt/trace.hpp"
#include "takt/waveform.hpp"

namespace takt::host {
namespace {

// A joiner cannot make its world before it has the listener's seed, but its window is already open.
Game waiting_room(Game game) {
  struct Empty final : Scene<> {};
  game.scenes = {};
  game.scenes.add<Empty>("waiting room");
  game.prepare = nullptr;
  game.start = nullptr;
  return game;
}

net::EnetLink open_link(const Flags& flags, const std::string& code) {
  return flags.join.empty() ? net::EnetLink::listen({.address = flags.listen, .code = code})
                            : net::EnetLink::join({.address = flags.join, .code = code});
}

class NetworkPlay final : public Play {
 public:
  NetworkPlay(const Game& game, const Flags& flags, const Options& options)
      : Play(game, flags, options),
        game_(listed_game()),
        for_player_(options.shipping),
        code_(flags.code.empty() ? net::make_code() : flags.code),
        link_(open_link(flags, code_)),
        status_(listens() ? "Listening on " + address() + "\nThe code is " + code_
                          : "Joining " + flags.join) {
    if (listens()) {
      make_simulation(flags.seed);
    } else {
      waiting_room_ = std::make_unique<Simulation>(waiting_room(game_));
    }
  }

  [[nodiscard]] std::optional<Pace> keep_time(const Feedback& feedback) override {
    if (!session_) open_session();
    feedback_ = &feedback;
    const auto forget = defer([this] { feedback_ = nullptr; });
    // What is pressed before the player has a part in the game is not saved up.
    if (!session_->started() || session_->catching_up()) static_cast<void>(player().mapper.take());
    return update();
  }

  // No one machine steps a network game.
  [[nodiscard]] bool ready() override { return false; }
  std::optional<Fault> step(const Input& /*live*/) override { return std::nullopt; }

  [[nodiscard]] bool over() const override {
    if (Interrupts::asked() || faulted()) return true;
    if (!session_ || !session_->closed()) return false;
    const net::Ending& ending = *session_->ending();
    const bool shown =
        !flags().headless && ending.kind != net::Ending::Kind::finished && !(ending.failed() && for_player_);
    return !shown || status_.ending_read();
  }

  [[nodiscard]] bool outdated() override { return waiting_room_ && simulation_; }
  void renew() override { waiting_room_.reset(); }

  // The world stands at a guessed frame, so only the confirmed checkpoints can be saved.
  void autosave() override {
    if (store()) store()->finish();
  }

  void finish() override {
    if (!session_) open_session();
    const bool leaves = !session_->ending();
    if (leaves) session_->leave();
    while (!session_->closed()) update();

    const net::Ending& ending = *session_->ending();
    const bool whole = !faulted() && !ending.divergence;
    if (ending.divergence) {
      report(Error{ending.message}, recording(), occasion("desync"));
    } else if (ending.failed()) {
      if (frame() == 0) throw Error{ending.message};  // there is no run to keep anything of
      complain(ending.message);
    } else if (ending.kind == net::Ending::Kind::left && !leaves) {
      std::cerr << ending.message << '\n';
    }
    const bool saves = whole && session_->started();
    if (store())
      complain_of_failure([&] { saves ? store()->quit(simulation(), recording()) : store()->finish(); });
    pass_on_news();
    if (session_->started()) write_save(whole, [&] { return Save::of(simulation(), recording()); });
    if (session_->started()) open_outputs();
    if (waveform_) try_output([&] { waveform_->flush(); });
    if (trace_) try_output([&] { trace_->finish(); });
  }

  void close() override {
    if (!simulation_) return;
    const Replay played = recording();
    const std::string name = occasion("fault");
    simulation_->world().on_fault([&](const Fault& fault) { report(fault, played, name); });
    session_.reset();
    simulation_ = nullptr;
  }

  [[nodiscard]] Simulation& simulation() const override {
    return simulation_ ? *simulation_ : *waiting_room_;
  }
  [[nodiscard]] Session* past() const override { return nullptr; }
  [[nodiscard]] std::optional<net::Statistics> network_statistics() const override {
    return session_ ? session_->statistics() : net::Statistics{};
  }
  [[nodiscard]] Replay recording() const override { return session_->recording(); }
  [[nodiscard]] Notice notice() const override { return status_.notice(); }

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] bool listens() const noexcept { return flags().join.empty(); }

  // With the port that the system has picked, if it was asked to.
  [[nodiscard]] std::string address() const {
    return flags().listen.substr(0, flags().listen.find(':') + 1) + std::to_string(link_.port());
  }

  // The players may share a folder, and all of them save a replay at the same moment.
  [[nodiscard]] std::string occasion(const std::string& what) const {
    const std::optional<std::size_t> seat = session_->seat();
    return what + (seat ? "-player-" + std::to_string(*seat + 1) : "-spectator");
  }

  Simulation& make_simulation(std::uint64_t seed) {
    WorldOptions options = world_options();
    options.seed = seed;
    simulation_ = std::make_unique<Simulation>(game_, options);
    // Whichever seat this player has in the game, it is worked by the first seat's controls on this machine.
    simulation_->set_control_namer([this](Action action, std::size_t /*seat*/, std::optional<Device> device) {
      return player().mapper.control_name(action, 0, device, name_in_layout);
    });
    return *simulation_;
  }

  // A game may tell its second player to use the arrows, so the keys of this player's own seat work as well.
  Input input_for(std::int64_t frame) {
    open_outputs();
    Input input = player().mapper.take();
    const SeatInput own = input.seats[session_->seat().value_or(0)];
    input.seats[0].held |= own.held;
    input.seats[0].bounced |= own.bounced;
    warn_of_other_seats(scripted(frame));
    input = with_script(input, frame);
    std::fill(input.seats.begin() + 1, input.seats.end(), SeatInput{});
    return input;
  }

  void warn_of_other_seats(const Input& typed) {
    const auto is_used = [](const SeatInput& seat) { return seat != SeatInput{}; };
    if (std::any_of(typed.seats.begin() + 1, typed.seats.end(), is_used) && !std::exchange(warned_, true))
      std::cerr
          << flags().script.string()
          << ": a network game ignores lines for other seats. Write this player's lines with no 'seat'.\n";
  }

  // Not in the constructor: nobody is invited until the host has checked its files and opened its window.
  void open_session() {
    const net::Options options{.players = flags().players,
                               .spectate = flags().spectate,
                               .input_delay = flags().input_delay,
                               .paced = !flags().headless,
                               .last_frame = last_frame(),
                               .record = flags().record};
    net::Handlers handlers{
        .input = [this](std::int64_t frame) { return input_for(frame); },
        .play =
            [this](const Sound& sound) {
              if (feedback_ && feedback_->play) feedback_->play(sound);
            },
        .confirmed = [this](const Simulation& simulation) { act_on_confirmed(simulation); },
        .notice =
            [this](const std::string& news) {
              std::cerr << news << '\n';
              status_.announce(news);
            }};
    if (for_player_) {
      handlers.picture_differs = [this](const Divergence& divergence) {
        std::cerr << divergence.what() << '\n'
                  << save_replay_of_fault(recording(), occasion("desync")) << '\n';
      };
    }
    if (listens()) {
      session_ = net::Session::listen(link_, *simulation_, std::move(handlers), options);
      std::cout << "Listening on " << address() << (flags().code.empty() ? " with the code " + code_ : "")
                << std::endl;
    } else {
      const auto start = [this](std::uint64_t seed) -> Simulation& { return make_simulation(seed); };
      session_ = net::Session::join(link_, start, std::move(handlers), options);
    }
    last_update_ = Clock::now();
  }

  // With the first input or confirmed frame, so that a game that never starts changes no file.
  void open_outputs() {
    if (std::exchange(outputs_open_, true)) return;
    if (!flags().vcd.empty())
      try_output([&] { waveform_.emplace(flags().vcd).sample(simulation_->world()); });
    if (!flags().trace.empty())
      try_output([&] { trace_.emplace(flags().trace).follow(simulation_->world()); });
  }

  Pace update() {
    const Clock::time_point now = Clock::now();
    const Seconds elapsed = now - std::exchange(last_update_, now);
    Pace pace;
    try {
      const auto lap = logic.lap();
      pace = session_->update(elapsed);
    } catch (const Fault& fault) {
      if (!simulation_) throw;
      report(fault, recording(), occasion("fault"));
    } catch (const RecordingStopped& error) {
      lose_output(error);
    }
    status_.follow(*session_, elapsed);
    if (!simulation_ || frame() == pace.steps) pace.dropped = {};  // it was spent on joining
    // A window waits for its display. With none, there is nothing to do but wait for packets.
    if (pace.steps == 0 && (flags().headless || !feedback_))
      std::this_thread::sleep_for(std::chrono::milliseconds{1});
    return pace;
  }

  // All that cannot be taken back.
  void act_on_confirmed(const Simulation& simulation) {
    check_sounds(simulation.audio(), game_);
    if (waveform_ && !try_output([&] { waveform_->sample(simulation.world()); })) waveform_.reset();
    open_outputs();
    if (session_->catching_up()) return;
    const std::vector<SeatRequest> requests = session_->requests();
    const bool changes = std::ranges::any_of(requests, changes_settings);
    player().serve(requests,
                   changes && by_hand() && acted_last(recording().inputs, session_->seat().value_or(0)));
    if (feedback_ && feedback_->confirmed) feedback_->confirmed(requests);
    drain();
    if (store()) store()->autosave_confirmed(simulation);
  }

  Game game_;
  bool for_player_;
  std::string code_;
  net::EnetLink link_;
  NetworkStatus status_;
  std::optional<Waveform> waveform_;
  std::optional<Trace> trace_;
  std::unique_ptr<Simulation> waiting_room_;
  std::unique_ptr<Simulation> simulation_;
  std::optional<net::Session> session_;
  const Feedback* feedback_ = nullptr;  // during `keep_time`
  Clock::time_point last_update_;
  bool outputs_open_ = false;
  bool warned_ = false;
};

}  // namespace

std::unique_ptr<Play> play_over_network(const Game& game, const Flags& flags, const Options& options) {
  return std::make_unique<NetworkPlay>(game, flags, options);
}

}  // namespace takt::host
