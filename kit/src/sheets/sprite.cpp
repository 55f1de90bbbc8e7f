#include "takt/kit/sprite.hpp"

#include "takt/defer.hpp"
#include "takt/waits.hpp"

namespace takt::kit {

// Before all logic, so that each task of a frame sees the same time.
Sprite::Sprite(const Sheet& sheet) : sheet_(&sheet) {
  keeper_ = clock_.spawn({.phase = Phase::input}, &Sprite::keep_time, this);
}

Task<> Sprite::keep_time() {
  for (;; co_await next_frame()) now_ += Seconds{dt()};
}

void Sprite::loop(std::string_view tag) {
  if (!looped_.tag || looped_.tag->name != tag) looped_ = {&sheet_->tag(tag), now_};
}

Task<> Sprite::play(std::string_view tag) { return play_once(sheet_->tag(tag)); }

// The task may outlive the sprite, whose scope then tells it so.
Task<> Sprite::play_once(const Sheet::Tag& tag) {
  const TaskHandle alive = keeper_;
  const std::uint32_t own = ++plays_;
  played_ = {&tag, now_};
  playing_ = true;
  const auto is_shown = [&] { return alive.running() && plays_ == own; };
  const auto stop = defer([&] {
    if (!is_shown()) return;
    playing_ = false;
    looped_.since = now_;
  });
  const Seconds end = now_ + sheet_->length_of(tag) - Seconds{1e-6};
  co_await until([&] { return !is_shown() || now_ >= end; });
}

std::size_t Sprite::frame() const {
  const bool loops = !playing_ && looped_.tag;
  const Showing& showing = loops ? looped_ : played_;
  return showing.tag ? sheet_->frame_at(*showing.tag, now_ - showing.since, loops) : 0;
}

std::optional<Rect> Sprite::slice(std::string_view name, Vec2 center) const {
  const std::optional<Sheet::Slice::Key> key = sheet_->slice(name, frame());
  if (!key) return std::nullopt;
  Vec2 middle = key->bounds.center() - (sheet_->frames[frame()].size / 2);
  if (mirrored) middle.x = -middle.x;
  return Rect::around(center + middle, {key->bounds.width, key->bounds.height});
}

void Sprite::draw(Canvas& canvas, Vec2 center, Color tint) const {
  sheet_->draw(canvas, frame(), center, {.tint = tint, .mirrored = mirrored});
}

}  // namespace takt::kit
