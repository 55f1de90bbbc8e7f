#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <ostream>
#include <span>
#include <vector>

// A small language that says all that the rules speak of. Takt and a naive model both run it.

namespace model {

// clang-format off
enum class Op : std::uint8_t {
  // These take no time, and the loop may do them between steps too.
  look, emit, set, add, post, push, spawn, cancel_task, cancel_scope, pause, unpause, set_speed,
  // Waits.
  next_frame, wait_frames, wait, until_nth, pulse, changed, rose, fell, until_set, event, pop, task_end, join,
  raise,
  // These have children.
  sequence, repeat, attempt, any, all,
  // Only the loop does these.
  step, save, restore,
};
// clang-format on

inline constexpr int rate = 64;  // so that all times are exact
inline constexpr int spawn_budget = 40;
inline constexpr std::size_t scope_count = 4;
inline constexpr std::array<std::size_t, scope_count> parent_of{0, 0, 1, 0};

struct Node {
  Op op;
  int id;
  std::size_t scope;  // whose signal, pause token or handle is meant
  int number;
  std::vector<Node> children{};

  [[nodiscard]] double frames() const { return number * 0.375; }
  [[nodiscard]] double speed() const { return number % 5 * 0.5; }
  [[nodiscard]] std::size_t slot() const { return static_cast<std::size_t>(number) % scope_count; }
};

/// What the loop does, in order.
using Program = std::vector<Node>;

/// Any numbers give a program, and fewer or smaller ones a simpler program.
Program program_from(std::span<const std::uint16_t> tape);

/// All that a run shows: what happened, in which frame, at which node, and with which value.
struct Entry {
  char what;
  std::int64_t frame;
  int id;
  std::int64_t value;

  bool operator==(const Entry&) const = default;
};
using Log = std::vector<Entry>;

Log run_on_takt(const Program& program);
Log run_on_model(const Program& program);

std::ostream& operator<<(std::ostream& out, const Node& node);
std::ostream& operator<<(std::ostream& out, const Entry& entry);

}  // namespace model
