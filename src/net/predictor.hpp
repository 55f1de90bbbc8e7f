#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>

#include "net/table.hpp"
#include "takt/audio.hpp"
#include "takt/reconciler.hpp"
#include "takt/rollback.hpp"

namespace takt::detail::netplay {

/// Drives a `Rollback` with a table's input: the confirmed frames, and after them the guessed ones, each of
/// which is saved. A frame whose input is final when it first runs need not be.
class Predictor {
 public:
  struct Hooks {
    /// A frame has run, perhaps on a guess. True if the simulation must stand in it when it is confirmed.
    std::function<bool()> ran;
    /// If `visited`, the simulation stands at the end of the frame that is now confirmed.
    std::function<void(const Input&, Deliveries, bool failed, bool visited)> confirmed;
    std::function<void(const Sound&)> play;
  };

  /// The simulation stands at the entrance.
  Predictor(Simulation& simulation, const Table& table, const Entrance& entrance, int window, Hooks hooks);
  Predictor(const Predictor&) = delete;
  Predictor& operator=(const Predictor&) = delete;

  void end_on(std::int64_t frame) noexcept;
  /// Fails if anything else has stepped or restored the simulation.
  void check_untouched() const;

  /// Takes back the frames whose input has proved wrong, confirms those up to the turn `final`, and runs the
  /// rest again. Gives how many it took back.
  int correct(std::int64_t final);
  /// Runs a new frame, unless that needs a turn after `horizon`, or must wait for a frame to be confirmed.
  bool step(std::int64_t final, std::int64_t horizon);
  /// Calls `visit` at the confirmed frame, and then runs the guesses again.
  void visit_confirmed(const std::function<void()>& visit);
  /// Goes back to the confirmed frame.
  void drop_guesses() { take_back(std::ssize(guesses_)); }

  /// A confirmed frame, or its hook, has failed. No later one is confirmed until `report_fault`.
  [[nodiscard]] bool has_fault() const noexcept { return held_.failed(); }
  void report_fault();

  [[nodiscard]] std::int64_t frame() const noexcept { return newest().number; }
  [[nodiscard]] std::int64_t turn() const noexcept { return newest().turn; }
  [[nodiscard]] std::int64_t confirmed_frame() const noexcept { return confirmed_.number; }
  [[nodiscard]] std::int64_t confirmed_turn() const noexcept { return confirmed_.turn; }
  /// Of the confirmed frame: the buttons that count as up until they are let go.
  [[nodiscard]] const auto& muted() const noexcept { return confirmed_.muted; }
  /// Whether the next frame is of a confirmed skip, and so may run at once.
  [[nodiscard]] bool rushing() const noexcept { return guesses_.empty() && confirmed_.rushes; }
  [[nodiscard]] bool may_have_ended() const noexcept { return ends(newest()); }
  [[nodiscard]] bool ended() const noexcept { return ends(confirmed_); }

 private:
  struct Frame {
    std::int64_t number = 0;
    std::int64_t turn = 0;  // the last that it or an earlier frame took
    bool took_turn = false;
    bool had_deliveries = false;
    Input offered{};  // by the table
    Input input{};    // what the game got
    std::array<std::uint32_t, Input::seat_count> muted{};

    bool finished = false;
    bool skipping = false;  // so the next frame is neutral
    bool rushes = false;    // and takes no turn
    bool failed = false;
    bool saved = false;
    bool needs_visit = false;
  };

  [[nodiscard]] const Frame& newest() const noexcept {
    return guesses_.empty() ? confirmed_ : guesses_.back();
  }
  [[nodiscard]] Frame& newest() noexcept { return guesses_.empty() ? confirmed_ : guesses_.back(); }
  [[nodiscard]] bool ends(const Frame& frame) const noexcept {
    return frame.finished || frame.number >= last_frame_;
  }
  [[nodiscard]] Deliveries deliveries_of(const Frame& frame) const;
  [[nodiscard]] Frame frame_after(const Frame& before) const;
  void note_state(Frame& frame) const;
  void confirm(std::int64_t final);
  void take_confirmed();
  void take_back(std::ptrdiff_t count);

  Simulation* simulation_;
  const Table* table_;
  Hooks hooks_;
  Rollback<Input> rollback_;
  Reconciler<Sound> sounds_;
  std::int64_t last_frame_ = no_last_frame;
  Frame confirmed_;
  std::deque<Frame> guesses_;
  Outcome held_;  // of the last frames to be confirmed
};

}  // namespace takt::detail::netplay
