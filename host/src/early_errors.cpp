#include "early_errors.hpp"

#include <cstdio>
#include <cstdlib>
#include <exception>

#include "takt/error.hpp"

namespace takt::host {
namespace {

void end_on_early_error();
const std::terminate_handler systems_handler = std::set_terminate(end_on_early_error);

void end_on_early_error() {
  try {
    if (std::current_exception()) throw;
  } catch (const Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    std::fflush(nullptr);
    std::_Exit(1);
  } catch (...) {
    systems_handler();
  }
  systems_handler();
}

}  // namespace

void leave_early_errors() noexcept {
  if (std::get_terminate() == end_on_early_error) std::set_terminate(systems_handler);
}

}  // namespace takt::host
