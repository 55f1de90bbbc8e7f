#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "takt/bindings.hpp"
#include "takt/input.hpp"

namespace takt {

/// Typed input for the first seat: one `FRAME press|release|tap ACTION` a line, with frames in any order and
/// `#` starting a comment. A tap holds the action for one frame. Letter case and spacing do not matter.
/// `FRAME type "TEXT"` types from that frame on, with `\b` for Backspace, `\n` for Enter and `\e` for Escape.
/// `FRAME left_x 0.5` sets an axis from that frame on, and `FRAME point X Y` the mouse. `move X Y` and
/// `scroll X Y` are the mouse's motion and wheel in that frame. `FRAME seat 1 ...` is a line for another
/// seat.
class Script {
 public:
  static constexpr std::size_t size_limit = std::size_t{64} << 20U;

  /// A malformed line is an `Error` that starts with `source` and the line number.
  Script(std::string_view text, const Bindings& bindings, std::string_view source = "script");

  /// Reads a file of at most `size_limit` bytes.
  [[nodiscard]] static Script load(const std::filesystem::path& file, const Bindings& bindings);

  [[nodiscard]] Input at(std::int64_t frame) const noexcept;

  /// The last frame in which anything changes, or 0.
  [[nodiscard]] std::int64_t last_frame() const noexcept;

 private:
  struct Change {
    std::int64_t frame;
    std::uint32_t held;
    std::uint32_t bounced;
  };

  struct Part {
    std::vector<Change> changes;
    std::map<std::int64_t, decltype(SeatInput::text)> texts;
    std::array<std::map<std::int64_t, std::int16_t>, 14> numbers;  // the axes, and then the mouse's pairs
  };
  struct Lines;

  static void read_line(std::string_view line, std::size_t number, std::string_view source,
                        const Bindings& bindings, std::span<Lines> seats);

  std::array<Part, Input::seat_count> parts_;
};

}  // namespace takt
