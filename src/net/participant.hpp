#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/comparison.hpp"
#include "net/connection.hpp"
#include "net/own_requests.hpp"
#include "net/predictor.hpp"
#include "net/table.hpp"
#include "takt/detail/replay/recorder.hpp"
#include "takt/net/session.hpp"

namespace takt::detail::netplay {

/// What the listener and a joiner do alike: run the frames that are due, and record the confirmed ones.
///
/// Joiners talk only to the listener, which passes each seat's input on. So it alone decides where a seat's
/// input ends, and a turn is final only once the listener has all of it.
class Participant {
 public:
  virtual ~Participant() = default;

  Pace update(Seconds elapsed);
  void leave();
  virtual bool start() { return false; }
  virtual void free_seats() {}
  [[nodiscard]] std::vector<SeatRequest> requests() const;
  void at_confirmed_frame(const std::function<void()>& visit);

  [[nodiscard]] virtual std::vector<std::size_t> awaited_seats() const = 0;
  [[nodiscard]] virtual bool catching_up() const noexcept = 0;

 protected:
  static constexpr int most_input_delay = 15;
  static constexpr int most_window = 60;
  /// A peer may have agreed on less, and ask about those frames.
  static constexpr std::int64_t frames_of_chains_kept = 30'000;

  Participant(net::Link& link, net::Handlers handlers, net::Options options);

  /// What this simulation's game is, for the other side to compare.
  [[nodiscard]] static Offer offer_of(const Simulation& simulation);
  [[nodiscard]] static std::string name_of_seat(std::size_t seat);

  [[nodiscard]] static std::string fit_to_show(std::string_view name);

  /// Fails if it has stepped.
  void take_fresh(Simulation& simulation);
  /// Brings the simulation there. It passes on what that throws.
  void enter(std::size_t players, const Entrance& entrance);
  void take_seat(std::optional<std::size_t> seat);
  /// The first ending counts, but a desync overrules a finish.
  void end(NetCode code, std::string detail = {}, std::optional<Divergence> divergence = {});
  [[nodiscard]] std::vector<std::size_t> empty_seats() const;
  /// Ends on a desync, once the two sides have found out what they can.
  void end_if_different(Comparison& comparison, const Connection& connection, const std::string& peer);
  [[nodiscard]] Header header() const;
  [[nodiscard]] Stop last_word() const;
  [[nodiscard]] std::vector<std::size_t> late_seats() const;
  /// The speed that works off an `imbalance`.
  [[nodiscard]] static double fair_speed(double imbalance) noexcept;
  void notify(const std::string& text) const;

  Endpoint endpoint_;
  net::Handlers handlers_;
  net::Options options_;
  Simulation* simulation_ = nullptr;
  std::optional<Table> table_;
  std::optional<Predictor> predictor_;
  Ledger ledger_;
  std::optional<std::size_t> seat_;
  Roster roster_;
  bool kept_seat_wanted_ = false;
  bool started_ = false;
  Seconds first_frame_due_{};
  bool closed_ = false;
  std::optional<net::Ending> ending_;

 private:
  friend net::Session;

  virtual void handle(const net::LinkEvent& event) = 0;
  /// Before the frames: acts on the messages that have come.
  virtual void read() = 0;
  /// After them: compares, ends, closes and sends. `due` says whether it was time for a frame.
  virtual void write(bool due) = 0;

  /// Whether the local seat's next turn is this machine's to give.
  [[nodiscard]] virtual bool seated() const noexcept = 0;
  /// Adds the local seat's next turn to the table.
  virtual void give(const SeatInput& turn) = 0;
  [[nodiscard]] virtual std::int64_t final_turn() const noexcept = 0;
  [[nodiscard]] virtual double speed() const noexcept = 0;
  /// Whether to run all frames that have their input, due or not.
  [[nodiscard]] virtual bool hurrying() const noexcept { return false; }
  /// The simulation stands at a frame that is now confirmed.
  virtual void on_confirmed() {}

  void correct();
  int run_frames(int due);
  void give_input();
  void follow_round_trip();
  [[nodiscard]] bool take_notes();
  void confirm(const Input& input, Deliveries deliveries, bool failed, bool visited);

  /// Of a frame that has run, and is not confirmed yet.
  struct Notes {
    std::int64_t frame = 0;
    std::optional<Ledger::Entry> entry{};     // unless a watch has thrown
    std::optional<std::uint64_t> checksum{};  // if the recorder needs it
  };

  Pacer pacer_{60};
  std::optional<Seconds> differs_since_;
  bool updating_ = false;
  bool leaving_ = false;
  OwnRequests own_;
  std::vector<SeatRequest> once_;     // of the frame that is being confirmed
  std::vector<SeatRequest> waiting_;  // of the frame that the player sees
  bool stalled_ = false;
  bool used_first_seat_ = false;
  Seconds last_step_{};
  Seconds last_change_of_delay_{};
  std::optional<Recorder> recorder_;
  std::deque<Notes> notes_;
  std::int64_t last_with_open_work_ = -2;  // a frame in which the inbox was waiting
};

[[nodiscard]] std::unique_ptr<Participant> make_listener(net::Link& link, Simulation& simulation,
                                                         net::Handlers handlers, const net::Options& options);
[[nodiscard]] std::unique_ptr<Participant> make_joiner(net::Link& link, net::Session::Start start,
                                                       net::Handlers handlers, const net::Options& options);

}  // namespace takt::detail::netplay
