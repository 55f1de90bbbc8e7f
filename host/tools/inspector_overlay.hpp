#pragma once

#include <cstdint>
#include <string>

#include "inspector_window.hpp"

namespace takt::host {

/// The inspector in a game on this machine, which it can stop and rewind. A fault opens it too.
class InspectorOverlay final : public InspectorWindow {
 public:
  explicit InspectorOverlay(const OverlayContext& context)
      : InspectorWindow(context), session_(&context.session) {}

  bool may_step() override { return !inspector_ || inspector_->may_step(); }
  void stepped() override;
  bool report(const Fault& fault) override;
  void draw() override;
  bool stays_for_reload() override { return true; }
  void reloaded(const OverlayContext& context) override;

 private:
  void open() override;
  [[nodiscard]] std::int64_t first_frame() const;
  void retrace();
  std::string seek(std::int64_t frame);

  Session* session_;
  std::string refusal_;
  bool jumped_ = false;
};

}  // namespace takt::host
