// released FOLDER LIBRARY SCRATCH uses every name of the release's reference, and checks what it gets.
#include <iostream>

#include "expect.hpp"

namespace released {
namespace {
int failures = 0;
}

void expect(bool holds, std::source_location where) {
  if (holds) return;
  ++failures;
  std::cerr << where.file_name() << ':' << where.line() << ": this held in the release\n";
}

}  // namespace released

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const released::Paths paths{argv[1], argv[2], argv[3]};
  std::filesystem::create_directories(paths.scratch);
  released::use_core();
  released::use_games(paths);
  released::use_toolkit();
  released::use_rewinding(paths);
  released::use_host(paths);
  return released::failures == 0 ? 0 : 1;
}
