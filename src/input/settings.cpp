#include "takt/settings.hpp"

#include <algorithm>
#include <cmath>

#include "takt/detail/base/text.hpp"

namespace takt {

// An offset wraps around, so that it spans any range. Input may come from anywhere, hence the clamp.
double AnySetting::read(const Offsets& offsets) const noexcept {
  return std::clamp(static_cast<std::int16_t>(default_ + offsets[place_]), low_, high_) / scale();
}

std::int16_t AnySetting::offset_of(double value) const {
  if (std::isnan(value)) detail::fail("The setting " + detail::in_quotes(name_) + " cannot be NaN.");
  return static_cast<std::int16_t>(steps(std::clamp(value, low(), high())) - default_);
}

Settings::Settings() : all_{setting::music_volume, setting::effects_volume, setting::fullscreen} {}

Settings& Settings::add(const AnySetting& setting) {
  for (const AnySetting& known : all_) {
    if (known == setting) return *this;
    const bool same_name = known.name() == setting.name();
    if (same_name || known.place_ == setting.place_) {
      detail::fail("The settings " + detail::in_quotes(known.name()) + " and " +
                   detail::in_quotes(setting.name()) + " share a " + (same_name ? "name" : "number") +
                   ". Give each its own.");
    }
  }
  all_.push_back(setting);
  return *this;
}

double Settings::number(const AnySetting& setting) const {
  check_added(setting);
  return setting.read(offsets_);
}

Settings& Settings::set_number(const AnySetting& setting, double value) {
  check_added(setting);
  offsets_[setting.place_] = setting.offset_of(value);
  return *this;
}

void Settings::check_added(const AnySetting& setting) const {
  if (std::ranges::find(all_, setting) == all_.end())
    detail::fail("The game has no setting " + detail::in_quotes(setting.name()) +
                 ". Add it with game.settings.add().");
}

}  // namespace takt
