#include "inspector_window.hpp"

#include <imgui.h>

#include <utility>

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

bool InspectorWindow::handle(const SDL_Event& event) {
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

void InspectorWindow::open() {
  screen_.emplace(window_, renderer_, font_);
  inspector_.emplace(*world_);
}

SDL_Rect InspectorWindow::game_area(SDL_Rect whole) {
  const auto part = [](int pixels) { return static_cast<int>(static_cast<float>(pixels) * game_share); };
  return inspector_ ? SDL_Rect{0, 0, part(whole.w), part(whole.h)} : whole;
}

void InspectorWindow::draw_panels(const std::function<void()>& draw_time) {
  screen_->begin_frame();
  const ImVec2 whole = ImGui::GetIO().DisplaySize;
  const ImVec2 game{whole.x * game_share, whole.y * game_share};

  begin_panel("time", {0, game.y}, {game.x, whole.y - game.y});
  draw_time();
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
}

}  // namespace takt::host
