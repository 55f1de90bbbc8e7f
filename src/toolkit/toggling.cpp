#include "takt/detail/toolkit/toggling.hpp"

#include "takt/map.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {

struct Toggles {
  static constexpr std::string_view key = "takt.toggles";

  map<ToggleLink::Key, ToggleLink*> newest;
};

ToggleLink::ToggleLink(Key key) : key_(std::move(key)) {
  if (rules_before(Rules::version_2)) return;  // each toggle takes itself for the only one
  Runtime& runtime = running_runtime();
  toggles_ = &runtime.state->layers.get<Toggles>(*runtime.root);
  older_ = std::exchange(toggles_->newest[key_], this);
  if (older_) older_->newer_ = this;
}

ToggleLink::~ToggleLink() {
  if (older_) older_->newer_ = newer_;
  if (newer_) {
    newer_->older_ = older_;
  } else if (older_) {
    toggles_->newest.find(key_)->second = older_;
  } else if (toggles_) {
    toggles_->newest.erase(key_);
  }
}

const ToggleLink* ToggleLink::newest(const Key& key) noexcept {
  const auto* toggles = running_runtime().state->layers.find<Toggles>();
  if (!toggles) return nullptr;
  const auto found = toggles->newest.find(key);
  return found == toggles->newest.end() ? nullptr : found->second;
}

}  // namespace takt::detail
