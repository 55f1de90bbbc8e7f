#include "takt/script.hpp"

#include <cstddef>
#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const takt::Bindings bindings;
  try {
    const takt::Script script{{reinterpret_cast<const char*>(data), size}, bindings};
    if (script.at(script.last_frame()).seats[0].held != script.at(INT64_MAX).seats[0].held) std::abort();
  } catch (const takt::Error& refusal) {
    if (!std::string_view{refusal.what()}.starts_with("script")) std::abort();
  }
  return 0;
}
