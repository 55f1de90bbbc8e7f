#include "takt/replay.hpp"

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>

#include "sealed.hpp"

namespace {

void read(const std::string& bytes) {
  std::istringstream stream{bytes};
  try {
    const auto inputs = takt::Replay::read(stream).inputs;
    if (inputs.last_frame() > inputs.first_frame()) static_cast<void>(inputs.input(inputs.last_frame()));
  } catch (const takt::Error& refusal) {
    if (!std::string_view{refusal.what()}.starts_with("replay: ")) std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes{reinterpret_cast<const char*>(data), size};
  read(bytes);
  read(sealed(bytes));
  return 0;
}
