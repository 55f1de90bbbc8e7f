#pragma once

#include <takt/takt.hpp>

#include "program.hpp"

namespace model::real {

class Holder;

struct Signals {
  takt::Pulse pulse;
  takt::Signal<int> signal;
  takt::Sum<int> sum;
  takt::Events<int> events;
  takt::Queue<int> queue;
};

/// Where a node runs.
struct Site {
  Holder* holder = nullptr;  // the innermost around it
  std::size_t task = 0;      // in the order spawned
};

/// Runs nodes on Takt. It lies in the arena, and so rewinds.
class Machine {
 public:
  Machine(takt::World& world, Log& log);

  takt::Task<> run(const Node& node, Site site);
  void act(const Node& node, Site site);
  void act_on_children(const Node& node, Site site);
  [[noreturn]] static void raise(const Node& node);
  void note(char what, const Node& node, std::int64_t value) {
    const takt::Outside outside;
    log_.push_back({what, world_.frame(), node.id, value});
  }

 private:
  friend class Holder;

  // Signals and control, in real.cpp.
  void act_on_scope(const Node& node);
  takt::Task<> in_order(const Node& node, Site site);
  takt::vector<takt::Task<>> tasks_for(const std::vector<Node>& nodes, Site site);
  takt::Task<std::size_t> race(const std::vector<Node>& nodes, Site site);
  takt::Task<> together(const std::vector<Node>& nodes, Site site);

  // Holders, in real_owners.cpp.
  [[nodiscard]] Holder* pick(const Node& node, Holder* around) const;
  [[nodiscard]] Holder* nth_newest(std::size_t n) const;
  [[nodiscard]] takt::Scope& scope_of(const Holder* holder, const Node& node) const;
  [[nodiscard]] takt::Scope* parent_for(const Node& node, bool lies_in_lodger) const;
  void act_on_holder(const Node& node, Holder* around);
  void read_owners(const Node& node, const Holder* around);
  takt::Task<> hold(const Node& node, Site site);
  template <class Local>
  takt::Task<> hold_a(const Node& node, Site site);
  Holder& make(const Node& node, Holder& outer);
  void give(const Node& node, Holder& holder);
  void spawn(const Node& node, takt::Scope& scope, Holder* holder);

  takt::World& world_;
  Log& log_;
  std::array<takt::Scope*, scope_count> scopes_{};
  std::array<Signals*, scope_count> places_{};
  std::array<takt::TaskHandle, scope_count> handles_;
  std::array<takt::PauseToken, scope_count> pauses_;
  std::array<takt::TaskHandle, spawn_budget> tasks_;  // an actor's stays dead
  std::size_t spawned_ = 0;
  takt::vector<Holder*> holders_;  // those that live, oldest first
  int holders_made_ = 0;
};

}  // namespace model::real
