#pragma once

#include <imgui.h>

#include <cstddef>
#include <string_view>

namespace takt::inspector {

inline constexpr ImU32 quiet_color = IM_COL32(150, 160, 185, 255);
inline constexpr ImU32 accent_color = IM_COL32(255, 201, 77, 255);
inline constexpr ImU32 alarm_color = IM_COL32(255, 120, 105, 255);
inline constexpr ImU32 wave_color = IM_COL32(92, 242, 176, 255);

/// Users' names go only through here. As a label or a format, ImGui would act on their `##` and `%`.
inline void text(std::string_view words, ImU32 color = ImGui::GetColorU32(ImGuiCol_Text)) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  const char* begin = words.empty() ? "" : words.data();
  ImGui::TextUnformatted(begin, begin + words.size());
  ImGui::PopStyleColor();
}

inline void wrapped_text(std::string_view words, ImU32 color = ImGui::GetColorU32(ImGuiCol_Text)) {
  ImGui::PushTextWrapPos(0);
  text(words, color);
  ImGui::PopTextWrapPos();
}

/// Calls `draw(index)` for those of `count` equally high rows that are on the screen.
template <class Draw>
void visible_rows(std::size_t count, Draw draw) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      ImGui::PushID(row);
      draw(static_cast<std::size_t>(row));
      ImGui::PopID();
    }
  }
}

}  // namespace takt::inspector
