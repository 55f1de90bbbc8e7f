#include "imgui_screen.hpp"

#include <imgui.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>  // its name before 1.89.3
#endif

#include <array>
#include <string>

#include "takt/error.hpp"

// Debian 12's ImGui has the backend for SDL's events, but not the one for its renderer.

namespace takt::host {

ImGuiScreen::ImGuiScreen(SDL_Window* window, SDL_Renderer* renderer, const std::filesystem::path& font)
    : renderer_(renderer) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  ImGui::GetStyle().Colors[ImGuiCol_WindowBg] = {0.07F, 0.08F, 0.12F, 1};
  ImGui::GetStyle().Colors[ImGuiCol_HeaderHovered].w = 0.35F;  // so that grey text stays legible
#if IMGUI_VERSION_NUM >= 18700
  ImGui_ImplSDL2_InitForSDLRenderer(window, renderer);
#else
  ImGui_ImplSDL2_InitForSDLRenderer(window);
#endif

  static constexpr std::array<ImWchar, 5> latin_greek_cyrillic{0x20, 0x52f, 0x2000, 0x206f, 0};
  io.Fonts->AddFontFromFileTTF(reinterpret_cast<const char*>(font.u8string().c_str()), 13, nullptr,
                               latin_greek_cyrillic.data());
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
  glyphs_ = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
  if (!glyphs_) throw Error{std::string{"The inspector's font cannot be made: "} + SDL_GetError()};
  SDL_UpdateTexture(glyphs_, nullptr, pixels, 4 * width);
  SDL_SetTextureBlendMode(glyphs_, SDL_BLENDMODE_BLEND);
  SDL_SetTextureScaleMode(glyphs_, SDL_ScaleModeLinear);
}

ImGuiScreen::~ImGuiScreen() {
  SDL_DestroyTexture(glyphs_);
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

bool ImGuiScreen::handle(const SDL_Event& event) {
  ImGui_ImplSDL2_ProcessEvent(&event);
  if (event.type == SDL_KEYDOWN || event.type == SDL_TEXTINPUT) return ImGui::GetIO().WantTextInput;
  return (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEWHEEL) &&
         ImGui::GetIO().WantCaptureMouse;
}

void ImGuiScreen::begin_frame() {
  ImGui_ImplSDL2_NewFrame();
  // The backend asks for the global position, which on X11 is stale after a pointer has been warped.
  if (SDL_Point mouse{}; SDL_GetMouseFocus()) {
    SDL_GetMouseState(&mouse.x, &mouse.y);
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddMousePosEvent(static_cast<float>(mouse.x), static_cast<float>(mouse.y));
#else
    ImGui::GetIO().MousePos = {static_cast<float>(mouse.x), static_cast<float>(mouse.y)};
#endif
  }
  ImGui::NewFrame();
}

bool ImGuiScreen::wants_text() { return ImGui::GetIO().WantTextInput; }

void ImGuiScreen::end_frame() {
  ImGui::Render();
  const ImDrawData& data = *ImGui::GetDrawData();
  SDL_RenderSetScale(renderer_, data.FramebufferScale.x, data.FramebufferScale.y);
  for (int index = 0; index < data.CmdListsCount; ++index) {
    const ImDrawList* list = data.CmdLists[index];
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const ImVec4& edges = command.ClipRect;
      const SDL_Rect clip{static_cast<int>(edges.x), static_cast<int>(edges.y),
                          static_cast<int>(edges.z - edges.x), static_cast<int>(edges.w - edges.y)};
      if (SDL_RectEmpty(&clip)) continue;
      SDL_RenderSetClipRect(renderer_, &clip);
      const ImDrawVert* first = list->VtxBuffer.Data + command.VtxOffset;
      constexpr int stride = sizeof(ImDrawVert);
      SDL_RenderGeometryRaw(
          renderer_, glyphs_, &first->pos.x, stride, reinterpret_cast<const SDL_Color*>(&first->col), stride,
          &first->uv.x, stride, list->VtxBuffer.Size - static_cast<int>(command.VtxOffset),
          list->IdxBuffer.Data + command.IdxOffset, static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
    }
  }
  SDL_RenderSetClipRect(renderer_, nullptr);
  SDL_RenderSetScale(renderer_, 1, 1);
}

}  // namespace takt::host
