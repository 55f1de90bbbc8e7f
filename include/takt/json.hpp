#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <vector>

#include "takt/checkpoint.hpp"
#include "takt/unordered_map.hpp"

// A checkpoint's value as JSON, for any type that nlohmann/json converts. Link `takt::json`.

namespace takt {

/// Gives the bytes for `Saves::checkpoint` or `Game::progress`. Takt makes a `Checkpoint` of them, by adding
/// the frame and the game's version. A number that is not finite and a text that is not UTF-8 are an `Error`.
[[nodiscard]] std::vector<std::byte> to_checkpoint(const nlohmann::json& value);

/// The value as it was written, for a later version of the game to migrate. One that is no JSON, or is
/// nested more than 64 deep, is an `Error`.
[[nodiscard]] nlohmann::json json_of(const Checkpoint& checkpoint);

/// Fields of `T` itself that `value` lacks keep their defaults, and those that `T` lacks are dropped. So a
/// later version of a game may add, remove and reorder fields.
template <class T>
[[nodiscard]] T with_defaults(const nlohmann::json& value) {
  nlohmann::json whole = T{};
  if (!whole.is_object() || !value.is_object()) return value.get<T>();
  whole.update(value);
  return whole.get<T>();
}

/// For `Game::resume`: reads the `value` that `to_checkpoint` made.
template <class T>
[[nodiscard]] T from_checkpoint(const Checkpoint& checkpoint) {
  return with_defaults<T>(json_of(checkpoint));
}

}  // namespace takt

/// A list of pairs, since a JSON object would sort the keys, and this map keeps the order of insertion.
template <class Key, class T, class Hash, class Equal>
struct nlohmann::adl_serializer<takt::unordered_map<Key, T, Hash, Equal>> {
  template <class Json>
  static void to_json(Json& json, const takt::unordered_map<Key, T, Hash, Equal>& map) {
    json = Json::array();
    for (const auto& [key, value] : map) json.push_back(Json::array({key, value}));
  }

  template <class Json>
  static void from_json(const Json& json, takt::unordered_map<Key, T, Hash, Equal>& map) {
    map.clear();
    for (const Json& pair : json.template get_ref<const typename Json::array_t&>())
      map.insert_or_assign(pair.at(0).template get<Key>(), pair.at(1).template get<T>());
  }
};
