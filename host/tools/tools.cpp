#include "takt/host/tools.hpp"

#include "inspector_overlay.hpp"
#include "takt/tbb.hpp"

namespace takt::host {

Options with_tools(Options options) {
  options.make_executor = make_tbb_executor;
  options.make_guard = [] { return std::make_shared<HeapGuard>(); };
  options.make_overlay = [](const OverlayContext& context) {
    return std::make_shared<InspectorOverlay>(context);
  };
  return options;
}

}  // namespace takt::host
