#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// A small language that says all that the rules speak of. Takt and a naive model both run it.
//
// Four scopes, with their signals, are there from the start. All others come and go with a *holder*: a
// vector and a destructor that logs, beside a Scope, a Pool or an Actors. A holder is a task's local, an
// object made in a holder's scope, an object in a holder's pool, or an actor. The holders *around* a node
// are the `hold` blocks that it stands in, then the holder that its task was given to, and so on outwards.

namespace model {

// clang-format off
enum class Op : std::uint8_t {
  // These take no time, and the loop may do them between steps too.
  look, emit, set, add, post, push, spawn, cancel_task, cancel_scope, pause, unpause, set_speed,
  // So do these, which act on the holder that `Node::reach` picks.
  give,           // a task: spawned in its scope, or in that of a new object of its pool, or as a new actor
  make,           // another holder in its scope, and give that one the task
  survey,         // log its tasks or objects
  cancel_owner,   // by handle, the task whose locals it is among
  cancel_held,    // cancel its scope, or clear its pool or actors
  remove,         // one of its objects, or else itself from the pool or actors that it is in
  // Waits.
  join_held, next_frame, wait_frames, wait, until_nth, pulse, changed, rose, fell, until_set, event, pop,
  task_end, join,
  // These do their children, which take no time, with no co_await between. Then `raise` throws.
  at_once, raise,
  // These await their children. `hold` is a sequence with a holder as its local.
  sequence, repeat, attempt, any, all, hold,
  // An actor's update(), as a second child of `give` or `make`. Each call is an `at_once`.
  update,
  // Only the loop does these. It keeps each Fault, whatever it restores, until `forget`.
  step, step_or_restore, save, restore, recall, forget,
};
// clang-format on

enum class Kind : std::uint8_t { scope, pool, actors };

/// The parent that a new holder names for its Scope, Pool or Actors: none, `Node::scope`, or the scope of
/// another holder.
///
/// An object names none if it lies in something whose parent is another holder's scope. Its tasks could
/// then outlive a cancelled owner, and would show at which of a fork's sleeping branches that owner ended,
/// which the rules leave open.
enum class Parent : std::uint8_t { current, fixed, held };

inline constexpr int rate = 64;  // so that all times are exact
inline constexpr std::size_t spawn_budget = 60;
inline constexpr std::size_t scope_count = 4;
inline constexpr std::array<std::size_t, scope_count> parent_of{0, 0, 1, 0};

/// A smaller reach counts outwards among the holders around a node, and stops at the last. From this one
/// on, or if there are none, it counts back among all holders that live.
inline constexpr std::size_t far_reach = 6;

struct Node {
  Op op;
  int id;
  std::size_t scope;  // whose signal, pause token or handle is meant
  int number;
  std::size_t reach = 0;
  Kind kind = Kind::scope;
  Parent parent = Parent::current;
  std::vector<Node> children{};

  [[nodiscard]] double frames() const { return number * 0.375; }
  [[nodiscard]] double speed() const { return number % 5 * 0.5; }
  [[nodiscard]] std::size_t slot() const { return static_cast<std::size_t>(number) % scope_count; }
  [[nodiscard]] std::size_t one_in(std::size_t count) const {
    return static_cast<std::size_t>(number) % count;
  }

  /// How long a holder's vector is. Each item is the holder's serial number.
  [[nodiscard]] int length() const { return 8 + (2 * number); }
  /// What a `raise` or an `update` throws. It takes about as much memory as a holder's vector.
  [[nodiscard]] std::string message() const;
  /// Whether it ends by reading the vectors of the holders around it.
  [[nodiscard]] bool reads_owners() const {
    return op == Op::cancel_task || op == Op::cancel_scope || (op >= Op::survey && op <= Op::remove);
  }
};

/// What the loop does, in order.
using Program = std::vector<Node>;

/// Any numbers give a program, and fewer or smaller ones a simpler program.
Program program_from(std::span<const std::uint16_t> tape);

/// Takes nodes out of a program for as long as it still `fails`.
Program pruned(Program program, const std::function<bool(const Program&)>& fails);

/// All that a run shows: what happened, in which frame, at which node, and with which value.
struct Entry {
  char what;
  std::int64_t frame;
  int id;
  std::int64_t value;

  bool operator==(const Entry&) const = default;
};
using Log = std::vector<Entry>;

/// A `Node::message` as a value for the log. Any other text, such as that of an `Error`, gives 0.
std::int64_t digest(std::string_view message);

Log run_on_takt(const Program& program);
Log run_on_model(const Program& program);

std::ostream& operator<<(std::ostream& out, const Node& node);
std::ostream& operator<<(std::ostream& out, const Entry& entry);

}  // namespace model
