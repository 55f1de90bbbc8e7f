#pragma once

#include <functional>

#include "inspector_window.hpp"

namespace takt::host {

/// The inspector in a network game. It only looks, and shows the link in place of the slider.
class NetworkInspectorOverlay final : public InspectorWindow {
 public:
  explicit NetworkInspectorOverlay(const NetworkOverlayContext& context)
      : InspectorWindow(context), statistics_(context.statistics) {}

  void stepped() override {
    if (inspector_) inspector_->sample();
  }

  void draw() override {
    if (!inspector_) return;
    inspector_->sample();  // the picture shows a later frame than the last confirmed one
    draw_panels([&] { inspector_->draw_network(statistics_()); });
  }

 private:
  std::function<net::Statistics()> statistics_;
};

}  // namespace takt::host
