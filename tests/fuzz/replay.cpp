#include "takt/replay.hpp"

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>

#include "replay/format.hpp"

namespace {

namespace format = takt::detail::format;

void read(const std::string& bytes) {
  std::istringstream stream{bytes};
  try {
    const takt::Replay replay = takt::Replay::read(stream);
    if (replay.inputs.last_frame() > 0) static_cast<void>(replay.inputs.input(replay.inputs.last_frame()));
  } catch (const takt::Error& refusal) {
    if (!std::string_view{refusal.what()}.starts_with("replay: ")) std::abort();
  }
}

// A fuzzer would hardly ever get past the CRCs, so this mends them.
std::string sealed(std::string bytes) {
  const auto seal = [&](std::size_t from, std::size_t size) {
    const std::uint32_t crc = format::crc32(std::string_view{bytes}.substr(from, size));
    for (unsigned i = 0; i < 4; ++i) bytes[from + size + i] = static_cast<char>(crc >> (8 * i));
  };
  for (std::size_t at = format::magic.size() + 4; at + format::chunk_head_size <= bytes.size();) {
    std::size_t size = 0;
    for (unsigned i = 0; i < 4; ++i)
      size |= std::size_t{static_cast<unsigned char>(bytes[at + 1 + i])} << (8 * i);
    seal(at, 5);
    at += format::chunk_head_size;
    if (at + size + 4 <= bytes.size()) seal(at, size);
    at += size + 4;
  }
  return bytes;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes{reinterpret_cast<const char*>(data), size};
  read(bytes);
  read(sealed(bytes));
  return 0;
}
