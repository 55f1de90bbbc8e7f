#include "inspector_overlay.hpp"

#include <imgui.h>

#include <algorithm>
#include <utility>

#include "takt/log.hpp"

namespace takt::host {
namespace {

constexpr float game_share = 0.56F;  // of the window's width and height

void begin_panel(const char* name, ImVec2 corner, ImVec2 size) {
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

}  // namespace

bool InspectorOverlay::handle(const SDL_Event& event) {
  if (event.type != SDL_KEYDOWN || event.key.keysym.scancode != SDL_SCANCODE_F1)
    return screen_ && screen_->handle(event);
  if (event.key.repeat != 0) return true;
  if (inspector_) {
    inspector_.reset();
    screen_.reset();
  } else {
    open();
  }
  return true;
}

void InspectorOverlay::open() {
  screen_.emplace(context_->window, context_->renderer, context_->font);
  inspector_.emplace(context_->simulation.world());
  retrace();
}

SDL_Rect InspectorOverlay::game_area(SDL_Rect whole) {
  const auto part = [](int pixels) { return static_cast<int>(static_cast<float>(pixels) * game_share); };
  return inspector_ ? SDL_Rect{0, 0, part(whole.w), part(whole.h)} : whole;
}

// Gives the frame that the user wants to see.
std::optional<std::int64_t> InspectorOverlay::draw_panels() {
  screen_->begin_frame();
  const ImVec2 whole = ImGui::GetIO().DisplaySize;
  const ImVec2 game{whole.x * game_share, whole.y * game_share};

  begin_panel("time", {0, game.y}, {game.x, whole.y - game.y});
  std::optional<std::int64_t> wanted;
  if (context_->network) {
    inspector_->sample();  // the picture shows a later frame than the last confirmed one
    inspector_->draw_network(*context_->network);
  } else {
    wanted = inspector_->draw_transport(first_frame(), context_->session->last_frame());
    if (!refusal_.empty()) ImGui::TextWrapped("%s", refusal_.c_str());
  }
  inspector_->draw_waveforms();
  ImGui::End();

  begin_panel("tasks", {game.x, 0}, {whole.x - game.x, whole.y});
  if (ImGui::BeginTabBar("tabs")) {
    for (const auto& [name, panel] :
         {std::pair{"Tasks", &Inspector::draw_tasks}, {"Costs", &Inspector::draw_costs}}) {
      if (!ImGui::BeginTabItem(name)) continue;
      (*inspector_.*panel)();
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  }
  ImGui::End();
  screen_->end_frame();
  return wanted;
}

void InspectorOverlay::reloaded(const OverlayContext& context) {
  context_.emplace(context);
  refusal_.clear();
  if (!inspector_) return;
  inspector_->show(context.simulation.world());
  retrace();
}

std::int64_t InspectorOverlay::first_frame() const {
  return context_->session->can_rewind() ? context_->session->first_frame() : context_->session->frame();
}

// Runs the last four seconds again, so that the waveforms show what led here.
void InspectorOverlay::retrace() {
  if (!context_->session || !context_->session->can_rewind()) return;
  const std::int64_t now = context_->session->frame();
  for (std::int64_t frame = std::max(now - 240, first_frame()); frame <= now; ++frame) {
    if (!seek(frame).empty()) return;  // only the first can be refused, and the player did not ask for it
  }
}

// Gives the refusal, if there is one.
std::string InspectorOverlay::seek(std::int64_t frame) {
  try {
    context_->session->seek(frame);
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
  const std::optional<std::int64_t> wanted = draw_panels();
  if (!ImGui::IsAnyItemActive() && std::exchange(jumped_, false)) retrace();
  if (!wanted) return;
  const bool jumps = *wanted != context_->session->frame() + 1;
  const bool told = !refusal_.empty();  // a slider that is held asks in every picture
  refusal_ = seek(*wanted);
  jumped_ |= jumps && refusal_.empty();
  if (!refusal_.empty() && !told) detail::log_error(refusal_);
}

}  // namespace takt::host
