#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "net/status.hpp"
#include "play/machine.hpp"
#include "play/running_game.hpp"
#include "takt/net/enet.hpp"

namespace takt::host {

/// This machine's part in one network game: its link, its session and its world, from the lobby to the end.
class SharedGame {
 public:
  struct Plan {
    enum class Way : std::uint8_t { listen, invite, join };

    Way way = Way::invite;
    std::string address{};  ///< or the relay, or a link
    std::string code{};
    net::Options options{};
    std::uint64_t seed = 0;
    /// A scene waits for it. Otherwise it is the run's one game, and the flags' files are of it.
    bool of_scene = false;
    bool own_lobby = false;
    std::optional<Save> from{};
  };

  /// An address that cannot be used is an `Error`. Nobody is let in before the first `update`.
  SharedGame(Machine& machine, Plan plan);

  /// As those of `Play`. The first gives `Motion::over` once the others know that the game has ended here.
  Update update(Seconds elapsed, Frontend& frontend);
  bool keep_up(Seconds elapsed, bool leaves);
  [[nodiscard]] View view() const;
  [[nodiscard]] Replay recording() const;
  void autosave();
  /// Saves the game that has ended, and keeps the replay of a desync.
  void finish();
  void close();

  /// In the lobby, a pasted link leads to that game instead.
  void grant(const Wishes& wishes, Frontend& frontend);

  [[nodiscard]] net::Session& session();
  [[nodiscard]] std::optional<net::Ending> ending() const {
    return session_ ? session_->ending() : std::nullopt;
  }
  [[nodiscard]] std::string invitation() const { return link_->invitation(); }
  [[nodiscard]] bool joins() const noexcept { return plan_.way == Plan::Way::join; }
  [[nodiscard]] bool faulted() const noexcept { return faulted_; }

 private:
  using Clock = std::chrono::system_clock;  // which also counts the time that a machine sleeps

  void connect(net::EnetLink link);
  [[nodiscard]] bool should_rejoin() const;
  [[nodiscard]] net::Handlers handlers();
  Simulation& make_simulation(std::uint64_t seed);
  [[nodiscard]] Input input_for(std::int64_t frame);
  Update exchange(Seconds elapsed, Frontend& frontend);
  void take_keys();
  void announce_invitation();
  [[nodiscard]] bool needs_confirmed(const Simulation& simulation) const;
  void act_on_confirmed(Simulation& simulation);
  [[nodiscard]] std::string occasion(const std::string& what) const;

  Machine& machine_;
  const Flags& flags_ = machine_.flags;
  Plan plan_;
  Game game_;
  RunningGame::Globals prepared_;
  std::optional<net::EnetLink> link_;
  NetworkStatus status_;
  net::Statistics statistics_;
  std::unique_ptr<Simulation> waiting_room_;
  std::unique_ptr<Simulation> simulation_;
  std::optional<net::Session> session_;
  Frontend* frontend_ = nullptr;  // while the session runs
  Clock::time_point last_exchange_ = Clock::now();
  std::uint32_t held_ = ~0U;  // when the notice last took the keys
  bool announced_ = false;
  bool may_rejoin_ = true;
  bool saving_ = false;  // a frame has been confirmed live
  bool faulted_ = false;
  bool warned_ = false;
};

}  // namespace takt::host
