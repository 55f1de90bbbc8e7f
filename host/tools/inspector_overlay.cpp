#include "inspector_overlay.hpp"

#include <imgui.h>

#include <algorithm>
#include <chrono>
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
  const std::int64_t first = std::max(now - 240, first_frame());
  try {
    // Where snapshots are far apart, the way there goes on in the next picture.
    jumped_ = !seek(first);
    for (std::int64_t frame = first + 1; !jumped_ && frame <= now; ++frame) {
      context_->session->seek(frame);
      inspector_->sample();
    }
  } catch (const detail::SeekRefused&) {
    return;  // the player did not ask for this seek
  }
}

// False if it has not arrived in a picture's time.
bool InspectorOverlay::seek(std::int64_t frame) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::milliseconds{50};
  if (!context_->session->try_seek(frame, [&] { return std::chrono::steady_clock::now() < limit; }))
    return false;
  inspector_->sample();
  return true;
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
  if (const std::optional<std::int64_t> wanted = draw_panels()) heading_for_ = wanted;
  if (!heading_for_ && !ImGui::IsAnyItemActive() && std::exchange(jumped_, false)) retrace();
  if (!heading_for_) return;
  const std::int64_t wanted = *std::exchange(heading_for_, std::nullopt);
  const bool jumps = wanted != context_->session->frame() + 1;
  try {
    if (!seek(wanted)) heading_for_ = wanted;
    refusal_.clear();
    jumped_ |= jumps;
  } catch (const detail::SeekRefused& refusal) {
    if (std::exchange(refusal_, refusal.what()).empty())
      detail::log_error(refusal_);  // a held slider asks again
  }
}

}  // namespace takt::host
