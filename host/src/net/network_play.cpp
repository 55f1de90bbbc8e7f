#include "net/network_play.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <thread>
#include <utility>

#include "net/status.hpp"
#include "platform/interrupts.hpp"
#include "takt/net/enet.hpp"
#include "takt/skip.hpp"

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
  explicit NetworkPlay(Machine& machine)
      : machine_(machine),
        game_(machine.listed_game()),
        code_(flags_.code.empty() ? net::make_code() : flags_.code),
        link_(open_link(flags_, code_)),
        status_(listens() ? "Listening on " + address() + "\nThe code is " + code_
                          : "Joining " + flags_.join) {
    if (listens()) {
      make_simulation(flags_.seed);
    } else {
      waiting_room_ = std::make_unique<Simulation>(waiting_room(game_));
    }
  }

  Update update(Seconds elapsed, Frontend& frontend) override {
    if (!session_) open_session();
    // What is pressed before the player has a part in the game is not saved up.
    if (!session_->started() || session_->catching_up()) static_cast<void>(machine_.player.mapper.take());
    const Pace pace = exchange(elapsed, frontend, flags_.headless);
    if (waiting_room_ && simulation_) frontend.replace([this] { waiting_room_.reset(); });
    if (over()) return {Motion::over};

    Mixer* mixer = machine_.mixer();
    if (status_.notice().escape_quits) {
      if (mixer) mixer->release_held();
      return {.dropped = pace.dropped};
    }
    if (mixer && pace.steps > 0)
      skipping(simulation_->world()) ? mixer->skip(simulation_->audio())
                                     : mixer->follow(simulation_->audio());
    return {Motion::forwards, pace.blend, pace.dropped};
  }

  [[nodiscard]] View view() const override {
    return {simulation_ ? *simulation_ : *waiting_room_, nullptr, &statistics_, status_.notice()};
  }

  [[nodiscard]] Replay recording() const override { return session_->recording(); }

  // The world stands at a guessed frame, so only the confirmed checkpoints can be saved.
  void autosave() override {
    if (machine_.store) machine_.store->finish();
  }

  void finish() override {
    if (!session_) open_session();
    const bool leaves = !session_->ending();
    if (leaves) session_->leave();
    Frontend unseen;
    for (LapTimer timer; !session_->closed();) exchange(timer.lap(), unseen, true);

    const net::Ending& ending = *session_->ending();
    const bool whole = !machine_.reports.failed() && !ending.divergence && session_->started();
    if (ending.divergence) {
      machine_.reports.fail(Error{ending.message}, recording(), occasion("desync"));
    } else if (ending.failed()) {
      if (session_->confirmed_frame() == 0)
        throw Error{ending.message};  // there is no run to keep anything of
      machine_.reports.fail(ending.message);
    } else if (ending.kind == net::Ending::Kind::left && !leaves) {
      detail::log_note(ending.message);
    }
    machine_.write_saves(
        whole, [this](SaveStore& store) { store.quit(*simulation_, recording()); },
        [this] { return Save::of(*simulation_, recording()); });
    if (!session_->started()) return;
    machine_.outputs.open(*simulation_, nullptr);
    machine_.outputs.finish(*simulation_, nullptr);
  }

  void close() override {
    if (!simulation_) return;
    const Replay played = recording();
    const std::string name = occasion("fault");
    simulation_->world().on_fault([&](const Fault& fault) { machine_.reports.fail(fault, played, name); });
    session_.reset();
    simulation_ = nullptr;
  }

 private:
  [[nodiscard]] bool listens() const noexcept { return flags_.join.empty(); }

  [[nodiscard]] bool over() const {
    if (Interrupts::asked() || machine_.reports.failed()) return true;
    if (!session_->closed()) return false;
    const net::Ending& ending = *session_->ending();
    const bool shown = !flags_.headless && ending.kind != net::Ending::Kind::finished &&
                       !(ending.failed() && flags_.for_player);
    return !shown || status_.ending_read();
  }

  // With the port that the system has picked, if it was asked to.
  [[nodiscard]] std::string address() const {
    return flags_.listen.substr(0, flags_.listen.find(':') + 1) + std::to_string(link_.port());
  }

  // The players may share a folder, and all of them save a replay at the same moment.
  [[nodiscard]] std::string occasion(const std::string& what) const {
    const std::optional<std::size_t> seat = session_->seat();
    return what + (seat ? "-player-" + std::to_string(*seat + 1) : "-spectator");
  }

  Simulation& make_simulation(std::uint64_t seed) {
    simulation_ = std::make_unique<Simulation>(game_, machine_.world_options(seed));
    // Whichever seat this player has in the game, it is worked by the first seat's controls on this machine.
    simulation_->set_control_namer([this](Action action, std::size_t /*seat*/, std::optional<Device> device) {
      return machine_.player.control_name(action, 0, device);
    });
    return *simulation_;
  }

  // A game may tell its second player to use the arrows, so the keys of this player's own seat work as well.
  Input input_for(std::int64_t frame) {
    machine_.outputs.open(*simulation_, nullptr);
    Input input = machine_.player.mapper.take();
    const SeatInput own = input.seats[session_->seat().value_or(0)];
    input.seats[0].held |= own.held;
    input.seats[0].bounced |= own.bounced;
    const Input typed = machine_.input.script() ? machine_.input.script()->at(frame) : Input{};
    if (typed != Input{{typed.seats[0]}} && !std::exchange(warned_, true))
      detail::log_warning(
          flags_.script.string() +
          ": a network game ignores lines for other seats. Write this player's lines with no 'seat'.");
    return {{machine_.input_for(frame, input).seats[0]}};
  }

  // Not in the constructor: nobody is invited until the host has checked its files and opened its window.
  void open_session() {
    const net::Options options{.players = flags_.players,
                               .spectate = flags_.spectate,
                               .input_delay = flags_.input_delay,
                               .paced = !flags_.headless,
                               .last_frame = machine_.last_frame(),
                               .record = flags_.record};
    net::Handlers handlers{.input = [this](std::int64_t frame) { return input_for(frame); },
                           .confirmed = [this](Simulation& simulation) { act_on_confirmed(simulation); },
                           .notice =
                               [this](const std::string& news) {
                                 detail::log_note(news);
                                 status_.announce(news);
                               }};
    handlers.play = [this](const Sound& sound) {
      if (Mixer* mixer = machine_.mixer()) mixer->play(sound);
    };
    if (machine_.options.shipping) {
      handlers.picture_differs = [this](const Divergence& divergence) {
        detail::log_warning(divergence.what() +
                            ('\n' + machine_.reports.keep(recording(), occasion("desync"))));
      };
    }
    if (listens()) {
      session_ = net::Session::listen(link_, *simulation_, std::move(handlers), options);
      std::cout << "Listening on " << address() << (flags_.code.empty() ? " with the code " + code_ : "")
                << std::endl;
    } else {
      const auto start = [this](std::uint64_t seed) -> Simulation& { return make_simulation(seed); };
      session_ = net::Session::join(link_, start, std::move(handlers), options);
    }
  }

  // A window waits for its display. With none, there is nothing to do but wait for packets.
  Pace exchange(Seconds elapsed, Frontend& frontend, bool waits) {
    frontend_ = &frontend;
    Pace pace;
    try {
      const auto lap = machine_.logic.lap();
      pace = session_->update(elapsed);
    } catch (const Fault& fault) {
      if (!simulation_) throw;
      machine_.reports.fail(fault, recording(), occasion("fault"));
    } catch (const RecordingStopped& error) {
      machine_.outputs.lose_recording(error);
    }
    status_.follow(*session_, elapsed);
    statistics_ = session_->statistics();
    if (!simulation_ || simulation_->world().frame() == pace.steps) pace.dropped = {};  // spent on joining
    if (pace.steps == 0 && waits) std::this_thread::sleep_for(std::chrono::milliseconds{1});
    return pace;
  }

  void act_on_confirmed(Simulation& simulation) {
    check_sounds(simulation.audio(), game_);
    if (!machine_.outputs.open(simulation, nullptr)) machine_.outputs.add_frame(simulation);
    if (session_->catching_up()) return;
    const std::vector<SeatRequest> requests = session_->requests();
    machine_.act_on(simulation, requests,
                    std::ranges::any_of(requests, changes_settings) && machine_.input.by_hand() &&
                        acted_last(recording().inputs, session_->seat().value_or(0)));
    frontend_->on_frame(requests);
    if (machine_.store) machine_.store->autosave_confirmed(simulation);
  }

  Machine& machine_;
  const Flags& flags_ = machine_.flags;
  Game game_;
  std::string code_;
  net::EnetLink link_;
  NetworkStatus status_;
  net::Statistics statistics_;
  std::unique_ptr<Simulation> waiting_room_;
  std::unique_ptr<Simulation> simulation_;
  std::optional<net::Session> session_;
  Frontend* frontend_ = nullptr;  // of the latest `exchange`
  bool warned_ = false;
};

}  // namespace

std::unique_ptr<Play> play_over_network(Machine& machine) { return std::make_unique<NetworkPlay>(machine); }

}  // namespace takt::host
