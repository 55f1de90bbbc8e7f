#include "input/touch_controls.hpp"

#include <algorithm>
#include <utility>

#include "graphics/notice.hpp"

namespace takt::host {
namespace {

constexpr float stick_radius = 1.6F;  // in buttons
constexpr float leeway = 1.25F;       // a thumb may miss by this much

bool is_direction(Action action) { return action.bit() <= Action::right.bit(); }

// The game's own actions come first, as they are pressed the most.
std::vector<TouchButton> buttons_for(const Bindings& bindings) {
  std::vector<TouchButton> buttons;
  for (const bool own : {true, false}) {
    for (const Binding& binding : bindings.all()) {
      if ((binding.action.bit() > Action::pause.bit()) == own && binding.seat == 0 &&
          !is_direction(binding.action) && !std::holds_alternative<MouseButton>(binding.control) &&
          std::ranges::count(buttons, binding.action, &TouchButton::action) == 0)
        buttons.push_back({binding.action});
    }
  }
  return buttons;
}

}  // namespace

std::string touch_label(const TouchLayout& layout, Action action) {
  for (const TouchButton& button : layout.buttons.value_or(std::vector<TouchButton>{}))
    if (button.action == action && !button.label.empty()) return button.label;
  std::string label{action == Action::confirm ? "OK" : action.name()};
  std::ranges::replace(label, '_', ' ');
  if (label[0] >= 'a' && label[0] <= 'z') label[0] = static_cast<char>(label[0] - 'a' + 'A');
  return label;
}

TouchControls::TouchControls(const Game& game, InputMapper& mapper, std::function<Vec2(Vec2)> to_canvas)
    : mapper_(mapper),
      to_canvas_(std::move(to_canvas)),
      has_stick_(game.touch.stick.value_or(
          std::ranges::any_of(game.bindings.all(), is_direction, &Binding::action))) {
  for (TouchButton button : game.touch.buttons.value_or(buttons_for(game.bindings))) {
    if (button.action != Action::pause) button.label = touch_label(game.touch, button.action);
    buttons_.push_back({std::move(button)});
  }
  buttons_.emplace_back();
}

void TouchControls::lay_out(Vec2 screen, float density, bool can_rewind) {
  unit_ = std::min(std::min(screen.x, screen.y) / 11, 44 * density);
  const float bottom = screen.y - (screen.y > screen.x ? 2 * unit_ : 0.4F * unit_);
  stick_middle_ = {(stick_radius + 0.4F) * unit_, bottom - (stick_radius * unit_)};
  const float spacing = 2.3F * unit_;
  const int columns = buttons_.size() > 8 && screen.x > screen.y ? 4 : 2;
  int placed = 0;
  for (Button& button : buttons_) {
    button.radius = unit_;
    if (!button.wanted) {
      button = {std::nullopt, {unit_, unit_}, can_rewind ? 0.65F * unit_ : 0};
    } else if (const std::optional<Vec2>& place = button.wanted->place) {
      button.middle = {place->x * screen.x, place->y * screen.y};
    } else if (button.wanted->action == Action::pause) {
      button.middle = {screen.x - unit_, 1.7F * unit_};  // below the menu in a page's corner
      button.radius = 0.65F * unit_;
    } else {
      const auto [row, column] = std::pair{placed / columns, placed % columns};
      button.middle = {
          screen.x - (1.4F * unit_) - (static_cast<float>(column) * spacing),
          bottom - unit_ - (static_cast<float>(row) * spacing) - (column % 2 == 0 ? 0.8F * unit_ : 0)};
      ++placed;
    }
  }
}

void TouchControls::press(Finger finger, Vec2 at) {
  using enum Touch::On;
  Touch touch{has_finger(picture) ? nothing : picture, at};
  if (shown() && has_stick_ && !has_finger(stick) &&
      length(at - stick_middle_) < stick_radius * leeway * unit_)
    touch.on = stick;
  if (shown() && button_at(at)) touch.on = buttons;
  if (mapper_.rebinding()) touch.on = nothing;  // it only cancels that
  touches_[finger] = touch;
  tell_mapper();
  if (touch.on != picture) return;
  mapper_.mouse_moved(to_canvas_(at), {});
  mapper_.mouse_button(MouseButton::left, true);
}

void TouchControls::move(Finger finger, Vec2 to) {
  const auto found = touches_.find(finger);
  if (found == touches_.end()) return;
  const Vec2 from = std::exchange(found->second.at, to);
  if (found->second.on == Touch::On::picture)
    return mapper_.mouse_moved(to_canvas_(to), to_canvas_(to) - to_canvas_(from));
  if (!mapper_.rebinding()) tell_mapper();
}

void TouchControls::release(Finger finger) {
  const auto lifted = touches_.extract(finger);
  if (!lifted) return;
  lifted.mapped().on == Touch::On::picture ? mapper_.mouse_button(MouseButton::left, false) : tell_mapper();
}

void TouchControls::release_all() {
  while (!touches_.empty()) release(touches_.begin()->first);
}

const TouchControls::Button* TouchControls::button_at(Vec2 point) const {
  const Button& nearest = *std::ranges::min_element(
      buttons_, {}, [&](const Button& each) { return length(point - each.middle); });
  return length(point - nearest.middle) < nearest.radius * leeway ? &nearest : nullptr;
}

// A thumb may slide from one button to the next.
bool TouchControls::is_held(const Button& button) const {
  return std::ranges::any_of(touches_, [&](const auto& each) {
    return each.second.on == Touch::On::buttons && button_at(each.second.at) == &button;
  });
}

bool TouchControls::holds_rewind() const { return is_held(buttons_.back()); }

bool TouchControls::has_finger(Touch::On on) const {
  return std::ranges::any_of(touches_, [&](const auto& each) { return each.second.on == on; });
}

// It is at full tilt well inside its ring.
Vec2 TouchControls::tilt() const {
  for (const auto& [finger, touch] : touches_) {
    const Vec2 offset = (touch.at - stick_middle_) / (0.9F * unit_);
    if (touch.on == Touch::On::stick) return length(offset) > 1 ? normalized(offset) : offset;
  }
  return {};
}

void TouchControls::tell_mapper() {
  const Vec2 way = tilt();
  std::uint32_t held = 0;
  for (const auto& [action, amount] :
       {std::pair{Action::left, -way.x}, {Action::right, way.x}, {Action::up, -way.y}, {Action::down, way.y}})
    if (amount > ((held_ & action.bit()) != 0 ? 0.4F : 0.5F))
      held |= action.bit();  // so that it does not chatter
  for (const Button& button : buttons_)
    if (button.wanted && is_held(button)) held |= button.wanted->action.bit();
  mapper_.touch(held_ = held, way);
}

void TouchControls::draw(Canvas& canvas) const {
  constexpr Color ink{255, 255, 255, 200};
  const auto disc = [&](Vec2 middle, float radius, bool lit) {
    canvas.circle(middle, radius, lit ? Color{255, 255, 255, 110} : Color{0, 0, 0, 80});
    canvas.ring(middle, radius, unit_ / 16, ink.faded(0.6F));
  };
  if (has_stick_) {
    disc(stick_middle_, stick_radius * unit_, false);
    disc(stick_middle_ + (tilt() * (0.9F * unit_)), 0.7F * unit_, true);
  }
  for (const Button& button : buttons_) {
    const auto& [wanted, middle, radius] = button;
    if (radius == 0) continue;
    disc(middle, radius, is_held(button));
    if (!wanted) {
      draw_rewind_sign(canvas, middle, 0.45F * radius, ink);
    } else if (wanted->label.empty()) {
      for (const float x : {-0.35F, 0.1F})
        canvas.rect({middle.x + (x * radius), middle.y - (0.4F * radius), 0.25F * radius, 0.8F * radius},
                    ink);
    } else {
      const float width = canvas.text_size(wanted->label, {radius / 2}).x;
      const float size = radius / 2 * std::min(1.0F, 1.7F * radius / std::max(width, 1.0F));
      canvas.text(wanted->label, middle - Vec2{0, 0.6F * size}, {size, ink, Align::center});
    }
  }
}

}  // namespace takt::host
