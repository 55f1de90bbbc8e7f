// RC_PARAMS="seed=1 max_success=1000000" model_test runs a million programs.
#include <rapidcheck.h>

#include <algorithm>
#include <iostream>

#include "program.hpp"

namespace {

bool differs(const model::Program& program) {
  return model::run_on_takt(program) != model::run_on_model(program);
}

void print_rest(const char* title, model::Log::const_iterator from, const model::Log& log) {
  std::cerr << title << '\n';
  for (int count = 0; count < 8 && from != log.end(); ++count) std::cerr << "  " << *from++ << '\n';
}

void explain(const model::Program& program) {
  for (const model::Node& node : program) std::cerr << node << '\n';
  const model::Log real = model::run_on_takt(program);
  const model::Log naive = model::run_on_model(program);
  const auto [ours, theirs] = std::ranges::mismatch(real, naive);
  print_rest("From the first difference on, Takt:", ours, real);
  print_rest("The model:", theirs, naive);
}

}  // namespace

int main() {
  const auto numbers = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint16_t>());
  // A shorter tape is another program altogether, so it is the program that shrinks.
  const auto tapes =
      rc::gen::noShrink(rc::gen::scale(8, rc::gen::container<std::vector<std::uint16_t>>(numbers)));
  model::Program program;
  const bool agrees = rc::check("Takt does what the naive model does", [&] {
    program = model::program_from(*tapes);
    if (differs(program)) RC_FAIL("the logs differ");
  });
  if (agrees) return 0;
  explain(model::pruned(program, differs));
  return 1;
}
