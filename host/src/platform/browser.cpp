#include "platform/browser.hpp"

#include <emscripten.h>

#include <array>
#include <cstdlib>
#include <utility>

#include "platform/last_chance.hpp"
#include "platform/sdl.hpp"
#include "takt/defer.hpp"

// clang-format off
EM_JS_DEPS(takt_browser, "$UTF8ToString,$stringToNewUTF8")
EM_JS(bool, takt_plays_sound, (), { return Module.page.playsSound(); })
EM_JS(bool, takt_asks_to_stop, (), { return Module.page.stopping; })
EM_JS(bool, takt_allows_fullscreen, (), { return navigator.userActivation?.isActive ?? true; })
EM_JS(void, takt_want_text, (bool wanted, int x, int y), { Module.page.typing.want(!!wanted, x, y); })
EM_JS(char*, takt_take_typed, (), { return stringToNewUTF8(Module.page.typing.take()); })
EM_JS(char*, takt_composition, (), { return stringToNewUTF8(Module.page.typing.composition); })
EM_JS(bool, takt_hold_files, (), { return Module.page.holdFiles(); })
EM_JS(void, takt_rehearse, (bool begins), { Module.page.rehearse(!!begins); })
EM_JS(void, takt_keep_folder, (const char* folder), { Module.page.keepFolder(UTF8ToString(folder)); })
EM_JS(void, takt_showing, (double frame), { Module.page.frame = frame; })
EM_JS(void, takt_show_report, (const char* report), { Module.page.report = UTF8ToString(report); })
EM_JS(void, takt_has_saves, (bool has), { Module.page.hasSaves(!!has); })
EM_JS(void, takt_hand_out, (const char* bytes, int size), { Module.page.handOut(HEAPU8.slice(bytes, bytes + size)); })
EM_JS(void, takt_take_import, (char* bytes), { HEAPU8.set(Module.page.toImport, bytes); })
EM_JS(char*, takt_own_relay, (), { return stringToNewUTF8(Module.page.company.relay); })
EM_JS(char*, takt_own_address, (), { return stringToNewUTF8(Module.page.company.address); })
EM_JS(char*, takt_own_secret, (), { return stringToNewUTF8(Module.page.company.secret()); })
EM_JS(char*, takt_take_pasted, (), { return stringToNewUTF8(Module.page.company.takePasted()); })
EM_JS(bool, takt_frees_seats, (), { return Module.page.company.freesSeats(); })
EM_JS(void, takt_copy_invitation, (), { Module.page.company.copy(); })
EM_JS(void, takt_show_company, (const char* link, bool lobby, bool guest, bool wanted), {
  Module.page.company.show(UTF8ToString(link), !!lobby, !!guest, !!wanted);
})
EM_JS(char*, takt_flushed, (), {
  const failure = Module.page.flushed();
  return failure === null ? 0 : stringToNewUTF8(failure);
})
// clang-format on

namespace takt::host::browser {
namespace {

Calls answers;

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE void takt_store_progress() { LastChance::take(); }

extern "C" EMSCRIPTEN_KEEPALIVE void takt_work_on_files() {
  if (answers.work_on_files) answers.work_on_files();
}

extern "C" EMSCRIPTEN_KEEPALIVE void takt_export_saves() {
  if (answers.export_saves) answers.export_saves();
}

extern "C" EMSCRIPTEN_KEEPALIVE void takt_import_saves(std::size_t size) {
  std::string bytes(size, '\0');
  takt_take_import(bytes.data());
  if (answers.import_saves) answers.import_saves(std::move(bytes));
}

// The page asks while SDL handles that key, which is then the last in SDL's queue.
extern "C" EMSCRIPTEN_KEEPALIVE bool takt_uses_last_key() {
  std::array<SDL_Event, 64> keys{};
  const int count = SDL_PeepEvents(keys.data(), keys.size(), SDL_PEEKEVENT, SDL_KEYDOWN, SDL_KEYDOWN);
  return count > 0 && answers.uses_key &&
         answers.uses_key(keys[static_cast<std::size_t>(count - 1)].key.keysym);
}

extern "C" EMSCRIPTEN_KEEPALIVE void takt_renew_graphics() {
  SDL_Event event{.type = SDL_RENDER_DEVICE_RESET};
  SDL_PushEvent(&event);
}

void answer_with(Calls calls) {
  answers = std::move(calls);
  takt_has_saves(answers.export_saves != nullptr);
}

void hand_out_saves(const std::string& bytes) { takt_hand_out(bytes.data(), static_cast<int>(bytes.size())); }

bool allows_fullscreen() { return takt_allows_fullscreen(); }

void want_text(bool wanted, int x, int y) { takt_want_text(wanted, x, y); }

std::string take_typed() { return Resource<char, std::free>{takt_take_typed()}.get(); }

std::string composition() { return Resource<char, std::free>{takt_composition()}.get(); }

bool plays_sound() { return takt_plays_sound(); }

bool asks_to_stop() { return takt_asks_to_stop(); }

void keep_folder(const std::filesystem::path& folder) { takt_keep_folder(folder.c_str()); }

void rehearse(const std::function<void()>& work) {
  takt_rehearse(true);
  const auto end = defer([] { takt_rehearse(false); });
  work();
}

bool hold_files() { return takt_hold_files(); }

std::optional<std::string> flushed() {
  const Resource<char, std::free> failure{takt_flushed()};
  if (!failure) return std::nullopt;
  return failure.get();
}

std::string own_relay() { return Resource<char, std::free>{takt_own_relay()}.get(); }

std::string own_address() { return Resource<char, std::free>{takt_own_address()}.get(); }

std::string own_secret() { return Resource<char, std::free>{takt_own_secret()}.get(); }

void show_company(const std::string& invitation, bool in_lobby, bool guest, bool seat_wanted) {
  takt_show_company(invitation.c_str(), in_lobby, guest, seat_wanted);
}

void copy_invitation() { takt_copy_invitation(); }

std::string take_pasted() { return Resource<char, std::free>{takt_take_pasted()}.get(); }

bool frees_seats() { return takt_frees_seats(); }

void showing(std::int64_t frame) { takt_showing(static_cast<double>(frame)); }

void show_report(const std::string& report) { takt_show_report(report.c_str()); }

}  // namespace takt::host::browser
