#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "graphics/glimpse.hpp"
#include "takt/canvas.hpp"
#include "takt/detail/world/fingerprint.hpp"
#include "takt/digest.hpp"

namespace takt::detail {

/// Draws nothing. `Canvas` gives it each call with its arguments, before any shape becomes triangles. Its
/// letters and images have the same sizes on every machine.
class HashingCanvas final : public Canvas {
 public:
  /// If there are `calls`, it appends to them.
  explicit HashingCanvas(Parts* calls) noexcept : calls_(calls) { hasher_ = this; }

  /// This one hashes nothing, and appends the gist of each call.
  explicit HashingCanvas(std::vector<Glimpse>& glimpses) noexcept : glimpses_(&glimpses) { hasher_ = this; }

  [[nodiscard]] bool leaves_cameras_out() const noexcept { return glimpses_ != nullptr; }

  static void begin_scene(Canvas& canvas, const char* label) noexcept {
    if (!canvas.hasher_) return;
    canvas.hasher_->scene_ = label;
    canvas.hasher_->count_ = 0;
  }

  template <class... Arguments>
  void note(const char* call, const Arguments&... arguments) {
    call_ = static_cast<unsigned char>(call[1]) + (256 * sizeof...(arguments));
    if (glimpses_) {
      Glimpse& glimpse = glimpses_->emplace_back(Glimpse{call_});
      (glimpse.add(arguments), ...);
      if (glimpse.place) glimpse.place = state_.transform.apply(*glimpse.place);
      return;
    }
    if (state_.transform != Transform{})
      add(state_.transform.offset), add(Vec2{state_.transform.scale, state_.transform.turns});
    add(state_.clip);
    if (state_.blend != Blend::normal) add(state_.blend);
    (add(arguments), ...);
    sum_ = mixed(sum_, call_);
    ++count_;
    if (calls_)
      calls_->push_back(
          {.digest = call_, .kind = Part::Kind::call, .number = count_, .subject = scene_, .label = call});
  }

  [[nodiscard]] std::uint64_t sum() const noexcept { return sum_; }

  float text_width(std::string_view line, float size) override {
    return static_cast<float>(line.size()) * size / 2;
  }
  Vec2 image_size(ImageId /*image*/) override { return {256, 256}; }

 private:
  void draw_triangles(std::span<const Vertex> /*vertices*/, std::span<const int> /*indices*/,
                      std::optional<ImageId> /*image*/) override {}
  void draw_text(std::string_view /*line*/, Vec2 /*top_left*/, float /*size*/, Color /*color*/) override {}

  // Processors differ in the NaN that they make, and libraries in which zero `std::fmin` gives.
  static std::uint64_t bits(float number) noexcept {
    return std::isnan(number) ? 1 : std::bit_cast<std::uint32_t>(number + 0.0F);
  }

  void add(std::uint64_t word) noexcept { call_ = (std::rotl(call_, 23) ^ word) * 0x9e3779b97f4a7c15; }
  void add(int number) noexcept { add(std::uint64_t{static_cast<std::uint32_t>(number)}); }
  void add(float number) noexcept { add(bits(number)); }
  void add(Vec2 point) noexcept { add((bits(point.x) << 32U) | bits(point.y)); }
  void add(const Rect& area) noexcept { add(Vec2{area.x, area.y}), add(Vec2{area.width, area.height}); }
  void add(Color color) noexcept { add(std::uint64_t{std::bit_cast<std::uint32_t>(color)}); }
  void add(const Vertex& vertex) noexcept { add(vertex.position), add(vertex.color), add(vertex.uv); }
  void add(std::string_view text) noexcept { add(Digest{}.add(text).value()); }
  template <class T>
    requires std::is_enum_v<T>
  void add(T value) noexcept {
    add(static_cast<int>(value));
  }
  template <class T>
  void add(const std::optional<T>& maybe) noexcept {
    if (maybe) add(1), add(*maybe);
  }
  template <class T>
  void add(std::span<const T> items) noexcept {
    for (const T& item : items) add(item);
  }

  Parts* calls_ = nullptr;
  std::vector<Glimpse>* glimpses_ = nullptr;
  const char* scene_ = "";
  std::uint32_t count_ = 0;
  std::uint64_t call_ = 0;
  std::uint64_t sum_ = 0;
};

}  // namespace takt::detail
