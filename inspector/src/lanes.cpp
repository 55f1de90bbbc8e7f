#include "lanes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "widgets.hpp"

namespace takt::inspector {
namespace {

constexpr double absent = std::numeric_limits<double>::quiet_NaN();

double number_of(const Reading::Value& value) {
  return std::visit([](auto number) { return static_cast<double>(number); }, value);
}

void show(bool value) { text(value ? "true" : "false", value ? wave_color : quiet_color); }
void show(double value) { ImGui::Text("%g", value); }
void show(std::integral auto value) { text(std::to_string(value)); }

}  // namespace

std::optional<std::string> Lanes::sample(const WorldView& world) {
  if (std::exchange(revision_, world.watch_revision()) != world.watch_revision()) rebind(world);
  const bool follows = std::exchange(frame_, world.frame()) == world.frame() - 1;
  const std::size_t place = static_cast<std::size_t>(frame_) % span;
  frames_[place] = frame_;

  std::optional<std::string> fired;
  for (std::size_t i = 0; i < lanes_.size(); ++i) {
    Lane& lane = lanes_[i];
    const auto before =
        std::exchange(lane.now, i < watches_.size() ? std::optional{watches_[i].value()} : std::nullopt);
    lane.past[place] = lane.now ? number_of(*lane.now) : absent;
    if (!follows || !lane.stops || !lane.now) continue;
    if (lane.kind == WatchView::Kind::pulse ? std::get<bool>(*lane.now) : before && before != lane.now)
      fired = lane.name;
  }
  return fired;
}

// By name, since a watch that is made again after a rewind is a new one.
void Lanes::rebind(const WorldView& world) {
  std::multimap<std::string, Lane, std::less<>> old;
  for (Lane& lane : lanes_) old.emplace(lane.name, std::move(lane));
  lanes_.clear();
  watches_ = world.watches();
  if (watches_.size() > lane_limit) watches_.erase(watches_.begin() + lane_limit, watches_.end());

  for (const WatchView watch : watches_) {
    if (const auto known = old.lower_bound(watch.name());
        known != old.end() && known->first == watch.name()) {
      lanes_.push_back(std::move(old.extract(known).mapped()));
    } else {
      lanes_.emplace_back(Lane{std::string{watch.name()}}).past.fill(absent);
    }
    lanes_.back().kind = watch.kind();
  }
  for (auto& [name, lane] : old)
    if (lane.stops) lanes_.push_back(std::move(lane));
}

void Lanes::forget_world() {
  revision_.reset();
  frame_ = -2;
  for (Lane& lane : lanes_) lane.past.fill(absent);
}

void Lanes::draw(bool offers_stops) {
  if (lanes_.empty()) return text("Nothing is watched. Call takt::watch(name, value).", quiet_color);
  if (!ImGui::BeginTable("lanes", 4,
                         ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_Resizable))
    return;
  const float em = ImGui::GetFontSize();
  ImGui::TableSetupColumn(offers_stops ? "stop" : "", ImGuiTableColumnFlags_WidthFixed, 2.2F * em);
  ImGui::TableSetupColumn("watch", ImGuiTableColumnFlags_WidthFixed, 9 * em);
  ImGui::TableSetupColumn("now", ImGuiTableColumnFlags_WidthFixed, 4.5F * em);
  ImGui::TableSetupColumn("the last 240 frames", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableHeadersRow();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  visible_rows(lanes_.size(), [&](std::size_t index) {
    Lane& lane = lanes_[index];
    ImGui::TableNextColumn();
    if (offers_stops) ImGui::Checkbox("##stop", &lane.stops);
    ImGui::TableNextColumn();
    text(lane.name);
    ImGui::TableNextColumn();
    if (lane.now) std::visit([](auto value) { show(value); }, *lane.now);
    ImGui::TableNextColumn();
    draw_wave(lane);
  });
  ImGui::PopStyleVar();
  ImGui::EndTable();
}

void Lanes::draw_wave(const Lane& lane) const {
  std::array<double, span> values{};
  double low = lane.kind == WatchView::Kind::real ? absent : 0;
  double high = low + 1;
  for (std::size_t i = 0; i < span; ++i) {
    const std::int64_t frame = frame_ - static_cast<std::int64_t>(span - 1 - i);
    const std::size_t place = static_cast<std::size_t>(frame) % span;
    values[i] =
        frame >= 0 && frames_[place] == frame && std::isfinite(lane.past[place]) ? lane.past[place] : absent;
    low = std::fmin(low, values[i]);
    high = std::fmax(high, values[i]);
  }

  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float step = ImGui::GetContentRegionAvail().x / span;
  const auto level = [&](double value) {
    const double part = high > low ? (high - value) / (high - low) : 0.5;
    return std::floor(corner.y + (static_cast<float>(part) * (ImGui::GetFontSize() - 1)));
  };
  ImDrawList& picture = *ImGui::GetWindowDrawList();
  for (std::size_t i = 0; i < span; ++i) {
    if (std::isnan(values[i])) continue;
    const float x = corner.x + (step * static_cast<float>(i));
    const float y = level(values[i]);
    const float from = i > 0 && !std::isnan(values[i - 1]) ? level(values[i - 1]) : y;
    picture.AddRectFilled({x, y}, {x + std::max(step, 1.0F), y + 1}, wave_color);
    if (from != y) picture.AddRectFilled({x, std::min(from, y)}, {x + 1, std::max(from, y) + 1}, wave_color);
  }
}

}  // namespace takt::inspector
