#pragma once

// The rules, as naively as they can be put. Nothing sleeps: each frame polls all. A signal is the list of all
// its writes, nothing is ever freed, and a snapshot is a copy. It shares no code with Takt.
#include <deque>
#include <map>
#include <optional>
#include <utility>

#include "program.hpp"

namespace model::naive {

/// The index of a scope, a task or a holder, or none.
using Maybe = std::optional<std::size_t>;

inline constexpr int lap = 5;  // four phases, and the code between steps

struct Write {
  Op op;
  int value;
  int tick;  // the scope's when it was written
};

/// A scope, with one signal of each kind.
struct Place {
  Maybe parent{};
  Maybe holder{};
  std::vector<std::size_t> children{};  // oldest first
  bool paused = false;
  double own_speed = 1, speed = 1, time = 0;
  std::int64_t frame = 0;
  int tick = 0;  // the ends of phases that it has seen
  std::vector<Write> writes{};
  std::size_t taken = 0;
  int emptied = 0;

  [[nodiscard]] std::vector<int> written(Op op, int from, int to) const {
    std::vector<int> values;
    for (const Write& write : writes)
      if (write.op == op && write.tick >= from && write.tick < to) values.push_back(write.value);
    return values;
  }
  [[nodiscard]] std::vector<int> live(Op op) const { return written(op, paused ? tick : tick - lap, tick); }
  [[nodiscard]] std::vector<int> queued() const {
    const std::vector<int> all = written(Op::push, 0, tick);
    return {all.begin() + static_cast<std::ptrdiff_t>(taken), all.end()};
  }
  [[nodiscard]] int value(int ticks_ago = 0) const {
    const std::vector<int> values = written(Op::set, 0, tick - ticks_ago);
    return values.empty() ? 0 : values.back();
  }
  [[nodiscard]] bool has_edge(Op edge) const {
    for (int ago = 0; ago < lap && !paused; ++ago) {
      const int change = value(ago) - value(ago + 1);
      if ((change > 0 && edge != Op::fell) || (change < 0 && edge != Op::rose)) return true;
    }
    return false;
  }
};

/// A node that is under way.
struct Act {
  const Node* node;
  Maybe holder;  // the innermost around it
  bool started = false, ended = false;
  double goal = 0;
  std::size_t position = 0;
  std::vector<Act> children{};
};

struct Task {
  Act root;
  std::size_t scope;
  int phase;
  Maybe actor{};  // whose run() or update() it is
  bool alive = true;
};

struct Holder {
  const Node* node;
  Kind kind;
  Maybe outer;          // the next around it
  std::size_t task;     // whose local it is, or lies in
  std::size_t scope;    // its own, or the one that its pool belongs to
  bool lodger = false;  // it, or what it lies in, has another holder's scope as its parent
  bool alive = true;
  std::vector<std::size_t> made{};
  std::vector<Maybe> slots{};
  std::vector<std::size_t> free_slots{};
  std::vector<std::pair<std::size_t, std::size_t>> removed{};  // slot and object
};

struct Line {
  std::map<std::pair<std::size_t, Op>, std::size_t> met;
  double carry = 0;
};

enum class State : std::uint8_t { waits, done, threw };

class Model {
 public:
  explicit Model(Log& log);

  /// Gives the digests of the failures' messages.
  std::vector<std::int64_t> step();
  void act(const Node& node, Maybe around);
  void cancel_scope(std::size_t scope);
  void note(char what, const Node& node, std::int64_t value) {
    log_->push_back({what, frame_, node.id, value});
  }

 private:
  // Time, signals and control, in model.cpp.
  [[nodiscard]] const Place& home() const { return places_[tasks_[*running_].scope]; }
  [[nodiscard]] std::int64_t size_of(std::size_t scope) const;
  void end_phase();
  void take_turn(std::size_t index, std::vector<std::int64_t>& failures);
  void act_on_scope(const Node& node);
  void look(const Node& node);
  State run(Act& act, Line& line);
  State raise(const Node& node);
  State update(Act& act);
  bool time_is_up(Act& act, Line& line, bool first);
  bool signal_is_up(const Node& node, Line& line);
  State await_task(Act& act, bool first);
  State join(Act& act, bool first);
  State in_order(Act& act, Line& line);
  State fork(Act& act, Line& line);

  // Who owns what, and how it ends, in model_owners.cpp.
  [[nodiscard]] Maybe pick(const Node& node, Maybe around) const;
  [[nodiscard]] Maybe nth_newest(std::size_t n) const;
  [[nodiscard]] std::vector<std::size_t> objects_in(std::size_t pool) const;
  void act_on_holder(const Node& node, Maybe around);
  void read_owners(const Node& node, Maybe around);
  std::size_t new_scope(std::size_t parent);
  std::size_t new_holder(Holder holder, Parent parent);
  std::size_t new_local(const Node& node, Maybe around);
  std::size_t new_object(const Node& node, Kind kind, std::size_t outer);
  void give(const Node& node, std::size_t holder);
  void spawn(const Node& node, std::size_t scope, Maybe holder);
  void remove(std::size_t object);
  void retire(std::size_t pool, std::size_t slot);
  void destroy_removed(std::size_t pool);
  [[nodiscard]] bool owns(std::size_t owner, std::size_t task) const;
  [[nodiscard]] std::vector<std::size_t> tasks_under(std::size_t scope) const;
  void cancel(std::size_t index);
  void destroy_task(std::size_t index);
  void unwind(Act& act, const Place& place);
  void destroy_holder(std::size_t index);
  void destroy_scope(const Holder& holder);

  Log* log_;
  std::int64_t frame_ = 0;
  std::deque<Place> places_;
  std::deque<Task> tasks_;
  std::deque<Holder> holders_;
  std::size_t spawned_ = 0;
  Maybe running_;
  std::int64_t thrown_ = 0;                // the digest of the latest exception's message
  std::vector<std::size_t> cancelled_;     // the running task or its owners, in the order cancelled
  std::vector<std::size_t> with_removed_;  // pools, in the order of their first removal in this phase
  std::array<Maybe, scope_count> handles_;
  std::array<Maybe, scope_count> pauses_;
};

}  // namespace model::naive
