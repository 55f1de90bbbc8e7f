#pragma once

#include <filesystem>
#include <source_location>

namespace released {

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
  std::filesystem::path library;  ///< library.cpp, built
  std::filesystem::path scratch;  ///< a folder to write in
};

void use_core();
void use_games(const Paths& paths);
void use_toolkit();
void use_rewinding(const Paths& paths);
void use_host(const Paths& paths);

}  // namespace released
