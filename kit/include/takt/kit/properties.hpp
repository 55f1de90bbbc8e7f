#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>

#include "takt/canvas.hpp"

namespace takt::kit {

/// The custom properties that Tiled keeps for a map, a layer, a tile or an object. A file is a text, a
/// reference to an object is the number of its id, and the members of a class are named as in "loot.coins".
struct Properties {
  using Value = std::variant<bool, double, std::string, Color>;

  // Each gives `usual` if there is no such property. One of another type is an `Error`.
  [[nodiscard]] bool flag(std::string_view name, bool usual = false) const;
  [[nodiscard]] double number(std::string_view name, double usual = 0) const;
  [[nodiscard]] std::string text(std::string_view name, std::string_view usual = {}) const;
  [[nodiscard]] Color color(std::string_view name, Color usual = {}) const;

  std::map<std::string, Value, std::less<>> values;

  bool operator==(const Properties&) const = default;
};

}  // namespace takt::kit
