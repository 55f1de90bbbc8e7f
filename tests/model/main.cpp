// RC_PARAMS="seed=1 max_success=1000000" model_test runs a million programs.
#include <rapidcheck.h>

#include <algorithm>

#include "program.hpp"

int main() {
  const auto numbers = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint16_t>());
  const bool agrees = rc::check("Takt does what the naive model does", [&] {
    const model::Program program =
        model::program_from(*rc::gen::scale(6, rc::gen::container<std::vector<std::uint16_t>>(numbers)));
    const model::Log real = model::run_on_takt(program);
    const model::Log naive = model::run_on_model(program);
    if (real == naive) return;

    for (const model::Node& node : program) RC_LOG() << node << '\n';
    const auto [ours, theirs] = std::ranges::mismatch(real, naive);
    if (ours != real.end()) RC_LOG() << "Takt: " << *ours << '\n';
    if (theirs != naive.end()) RC_LOG() << "model: " << *theirs << '\n';
    RC_FAIL("the logs differ");
  });
  return agrees ? 0 : 1;
}
