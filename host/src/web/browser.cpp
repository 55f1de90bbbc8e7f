#include "../browser.hpp"

#include <emscripten.h>

#include <cstdlib>
#include <utility>

#include "../sdl.hpp"

// clang-format off
EM_JS_DEPS(takt_browser, "$UTF8ToString,$stringToNewUTF8")
EM_JS(bool, takt_plays_sound, (), { return Module.page.playsSound(); })
EM_JS(void, takt_keep_folder, (const char* folder), { Module.page.keepFolder(UTF8ToString(folder)); })
EM_JS(void, takt_showing, (double frame), { Module.page.frame = frame; })
EM_JS(void, takt_show_report, (const char* report), { Module.page.report = UTF8ToString(report); })
EM_JS(char*, takt_flushed, (), {
  const failure = Module.page.flushed();
  return failure === null ? 0 : stringToNewUTF8(failure);
})
// clang-format on

namespace takt::host::browser {
namespace {

std::function<void()> on_hidden;

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE void takt_hidden() {
  if (on_hidden) on_hidden();
}

void when_hidden(std::function<void()> last_chance) { on_hidden = std::move(last_chance); }

bool plays_sound() { return takt_plays_sound(); }

void keep_folder(const std::filesystem::path& folder) { takt_keep_folder(folder.c_str()); }

std::optional<std::string> flushed() {
  const Owner<char, std::free> failure{takt_flushed()};
  if (!failure) return std::nullopt;
  return failure.get();
}

void showing(std::int64_t frame) { takt_showing(static_cast<double>(frame)); }

void show_report(const std::string& report) { takt_show_report(report.c_str()); }

}  // namespace takt::host::browser
