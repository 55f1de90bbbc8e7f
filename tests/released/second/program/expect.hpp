#pragma once

#include <filesystem>
#include <source_location>

namespace second {

/// Reports the line, and fails the program at its end, unless `holds`.
void expect(bool holds, std::source_location where = std::source_location::current());

template <class Exception, class Fn>
bool throws(Fn fn) {
  try {
    fn();
  } catch (const Exception&) {
    return true;
  }
  return false;
}

inline bool close_to(double value, double wanted) { return value > wanted - 1e-3 && value < wanted + 1e-3; }

struct Paths {
  std::filesystem::path release;  ///< the folder above this one
  std::filesystem::path scratch;  ///< an empty folder to write in
};

void use_games(const Paths& paths);
void use_loops(const Paths& paths);

}  // namespace second
