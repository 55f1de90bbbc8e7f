// The static C++ library calls arc4random for std::random_device, and glibc has that only from 2.36. With
// this one, the program also runs on Ubuntu 22.04.

#include <unistd.h>

#include <cstdint>
#include <exception>

extern "C" std::uint32_t arc4random() noexcept {
  std::uint32_t number = 0;
  if (getentropy(&number, sizeof number) != 0) std::terminate();
  return number;
}
