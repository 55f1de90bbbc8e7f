#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "takt/error.hpp"
#include "takt/input.hpp"

// What a player chooses on an options screen. Settings are stored outside the world, and reach logic as part
// of the input.

namespace takt {
namespace detail {

/// The place of a standard setting in `SeatInput::settings`.
enum class SettingPlace : std::uint8_t {};

template <class T>
concept SettingValue =
    std::same_as<T, bool> || std::same_as<T, int> || std::same_as<T, float> || std::is_enum_v<T>;

template <class T>
constexpr double as_number(T value) noexcept {
  if constexpr (std::is_enum_v<T>) {
    return static_cast<double>(static_cast<std::underlying_type_t<T>>(value));
  } else {
    return static_cast<double>(value);
  }
}

template <class T>
constexpr T from_number(double number) noexcept {
  if constexpr (std::same_as<T, float>) {
    return static_cast<float>(number);
  } else {
    return static_cast<T>(static_cast<int>(number));
  }
}

}  // namespace detail

/// A `Setting` of any type, for code that lists or stores them. Its values are numbers; a `bool` is 0 or 1.
class AnySetting {
 public:
  enum class Kind : std::uint8_t { boolean, integer, real };

  [[nodiscard]] constexpr std::string_view name() const noexcept { return name_; }
  [[nodiscard]] constexpr Kind kind() const noexcept { return kind_; }
  [[nodiscard]] constexpr double low() const noexcept { return low_ / scale(); }
  [[nodiscard]] constexpr double high() const noexcept { return high_ / scale(); }
  constexpr bool operator==(const AnySetting&) const = default;

 protected:
  constexpr AnySetting(detail::SettingPlace place, std::string_view name, Kind kind, double usual, double low,
                       double high)
      : name_(name), place_(static_cast<std::uint8_t>(place)), kind_(kind) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789_";
    if (name.empty() || name.find_first_not_of(letters) != std::string_view::npos)
      detail::fail("A setting's name is made of small letters, digits and underscores.");
    if (low * scale() < -32767 || high * scale() > 32767)
      detail::fail("A setting's range must lie within -32,767 to 32,767, and a float's within -32 to 32.");
    if (usual < low || usual > high) detail::fail("A setting's default must lie within its range.");
    default_ = steps(usual);
    low_ = steps(low);
    high_ = steps(high);
  }

  static constexpr detail::SettingPlace place_of(int number) {
    if (number < 0 || number > 15) detail::fail("A setting's number must be from 0 to 15.");
    return static_cast<detail::SettingPlace>(number + 3);
  }

 private:
  friend class Seat;
  friend class Settings;
  using Offsets = decltype(SeatInput::settings);

  [[nodiscard]] constexpr double scale() const noexcept { return kind_ == Kind::real ? 1000 : 1; }
  [[nodiscard]] constexpr std::int16_t steps(double value) const noexcept {
    const auto halves = static_cast<int>(value * scale() * 2);
    return static_cast<std::int16_t>(halves - (halves / 2));
  }
  [[nodiscard]] double read(const Offsets& offsets) const noexcept;
  [[nodiscard]] std::int16_t offset_of(double value) const;

  std::string_view name_;
  std::uint8_t place_;
  Kind kind_;
  std::int16_t default_ = 0;
  std::int16_t low_ = 0;
  std::int16_t high_ = 0;
};

/// A `bool`, an `int`, an enum, or a `float` in steps of a thousandth. Declare your own as
/// `inline constexpr takt::Setting<int> lives{0, "lives", 3, 1, 9};`, and add it to `Game::settings`.
///
/// `number` is from 0 to 15. Replays store it, and files use `name`, so change neither after your game's
/// release.
template <detail::SettingValue T>
class Setting : public AnySetting {
 public:
  consteval Setting(int number, std::string_view name, T usual, T low, T high)
      : Setting(place_of(number), name, usual, low, high) {}
  consteval Setting(int number, std::string_view name, T usual)
    requires std::same_as<T, bool>
      : Setting(place_of(number), name, usual, false, true) {}

  consteval Setting(detail::SettingPlace place, std::string_view name, T usual, T low, T high)
      : AnySetting(place, name, kind_of(), detail::as_number(usual), detail::as_number(low),
                   detail::as_number(high)) {}

 private:
  static constexpr Kind kind_of() noexcept {
    if (std::same_as<T, bool>) return Kind::boolean;
    return std::same_as<T, float> ? Kind::real : Kind::integer;
  }
};

/// Every game has these, and the host obeys them.
namespace setting {
inline constexpr Setting<float> music_volume{detail::SettingPlace{0}, "music_volume", 1, 0, 1};
inline constexpr Setting<float> effects_volume{detail::SettingPlace{1}, "effects_volume", 1, 0, 1};
inline constexpr Setting<bool> fullscreen{detail::SettingPlace{2}, "fullscreen", false, false, true};
}  // namespace setting

/// A game's settings, and their values on one machine. Logic uses `Seat::setting` and `Seat::set` instead.
class Settings {
 public:
  /// The standard ones, at their defaults.
  Settings();

  /// Two different settings with one number or one name are an `Error`.
  Settings& add(const AnySetting& setting);
  [[nodiscard]] std::span<const AnySetting> all() const noexcept { return all_; }

  /// For these four, a setting that has not been added is an `Error`.
  template <class T>
  [[nodiscard]] T get(const Setting<T>& setting) const {
    return detail::from_number<T>(number(setting));
  }
  /// The value is clamped to the setting's range. NaN is an `Error`.
  template <class T>
  Settings& set(const Setting<T>& setting, std::type_identity_t<T> value) {
    return set_number(setting, detail::as_number(value));
  }
  [[nodiscard]] double number(const AnySetting& setting) const;
  Settings& set_number(const AnySetting& setting, double value);

  /// Puts the values in a frame's input. An `InputMapper` does this for each seat.
  void write_to(SeatInput& input) const noexcept { input.settings = offsets_; }

  bool operator==(const Settings&) const = default;

 private:
  void check_added(const AnySetting& setting) const;

  std::vector<AnySetting> all_;
  AnySetting::Offsets offsets_{};
};

}  // namespace takt
