#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "takt/constant.hpp"
#include "takt/math.hpp"

namespace tower {

using takt::Rect;
using takt::Vec2;

inline constexpr float tile = 32;

/// What a level's map can hold, by its letter there.
enum class Kind : char {
  air = '.',
  stone = '#',
  plank = '=',
  spikes = '^',
  rail = '-',
  chain = '|',
  start = '@',
  door = 'd',
  keeper = 'k',
  lantern = 'l',
  spring = 's',
  ferry = 'f',
  elevator = 'e',
  spark = '*',
  heart = '+',
  wings = 'w',
  beetle = 'b',
  bat = 'v',
  gargoyle = 'g',
  moth = 'm',
  ember = 0,  // only ever spat
};

enum class Speaker : std::uint8_t { keeper, pip, moth };

struct Speech {
  Speaker speaker;
  std::string words;
};

/// Constant data, so it uses the standard containers.
struct Level {
  std::string name;
  std::vector<Speech> dialogue;
  std::vector<std::string> rows;
  Vec2 start;
  Vec2 goal;  // the door or the moth

  [[nodiscard]] int width() const { return static_cast<int>(rows.front().size()); }
  [[nodiscard]] int height() const { return static_cast<int>(rows.size()); }
  [[nodiscard]] Rect area() const;
  /// Beside the map is stone, and above and below it air.
  [[nodiscard]] Kind at(int column, int row) const;
  [[nodiscard]] Kind at(Vec2 point) const;
};

[[nodiscard]] int cell_of(float coordinate);
[[nodiscard]] Vec2 middle_of(int column, int row);

/// levels/README.md has the format. A mistake is a `takt::Error` with `file`, line and cause.
[[nodiscard]] Level parse_level(std::string_view text, const std::string& file);
[[nodiscard]] takt::Constant<Level> load_level(const std::filesystem::path& file);

}  // namespace tower
