#include "inspector_overlay.hpp"

#include <imgui.h>

#include <algorithm>
#include <iostream>
#include <optional>
#include <utility>

namespace takt::host {

void InspectorOverlay::open() {
  InspectorWindow::open();
  retrace();
}

void InspectorOverlay::reloaded(const OverlayContext& context) {
  world_ = &context.simulation.world();
  session_ = &context.session;
  refusal_.clear();
  if (!inspector_) return;
  inspector_->show(*world_);
  retrace();
}

std::int64_t InspectorOverlay::first_frame() const {
  return session_->can_rewind() ? session_->first_frame() : session_->frame();
}

// Runs the last four seconds again, so that the waveforms show what led here.
void InspectorOverlay::retrace() {
  if (!session_->can_rewind()) return;
  const std::int64_t now = session_->frame();
  for (std::int64_t frame = std::max(now - 240, first_frame()); frame <= now; ++frame) {
    if (!seek(frame).empty()) return;  // only the first can be refused, and the player did not ask for it
  }
}

// Gives the refusal, if there is one.
std::string InspectorOverlay::seek(std::int64_t frame) {
  try {
    session_->seek(frame);
  } catch (const detail::SeekRefused& refusal) {
    return refusal.what();
  }
  inspector_->sample();
  return {};
}

void InspectorOverlay::stepped() {
  refusal_.clear();
  if (inspector_) inspector_->sample();
}

bool InspectorOverlay::report(const Fault& fault) {
  if (!inspector_) open();
  inspector_->report(fault);
  return true;
}

void InspectorOverlay::draw() {
  if (!inspector_) return;
  std::optional<std::int64_t> wanted;
  draw_panels([&] {
    wanted = inspector_->draw_transport(first_frame(), session_->last_frame());
    if (!refusal_.empty()) ImGui::TextWrapped("%s", refusal_.c_str());
  });

  if (!ImGui::IsAnyItemActive() && std::exchange(jumped_, false)) retrace();
  if (!wanted) return;
  const bool jumps = *wanted != session_->frame() + 1;
  const bool told = !refusal_.empty();  // a slider that is held asks in every picture
  refusal_ = seek(*wanted);
  jumped_ |= jumps && refusal_.empty();
  if (!refusal_.empty() && !told) std::cerr << refusal_ << '\n';
}

}  // namespace takt::host
