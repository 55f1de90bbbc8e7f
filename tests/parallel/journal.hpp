#pragma once

#include <string>
#include <takt/stage.hpp>
#include <takt/takt.hpp>

#include "parallel/threads.hpp"

namespace parallel_support {

/// A state whose actions each append a letter.
struct Journal {
  takt::string text;
  takt::vector<int> numbers;
  takt::Stage<Journal> stage{"rules", *this};

  [[nodiscard]] std::string read() const { return std::string{text}; }
};

struct Write {
  char letter;
  void apply(Journal& journal) const { journal.text += letter; }
};

template <char letter>
void writes(const Journal& /*journal*/, takt::Tick& /*tick*/, takt::ActionBuffer<Write>& actions) {
  actions.push(Write{letter});
}

/// A world on three threads, with a journal.
struct Desk {
  Threads threads{3};
  takt::World world{{.executor = &threads}};
  Journal& journal = world.make<Journal>();
  takt::Stage<Journal>& stage = journal.stage;
};

}  // namespace parallel_support
