#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

struct SDL_Keysym;

// What the host and the page around it, which is packaging/web/page.js, ask of each other.
// Most of these exist only in a browser, so call them under `if constexpr (browser::present)`.

namespace takt::host::browser {

#ifdef __EMSCRIPTEN__
inline constexpr bool present = true;

/// As `SaveStoreOptions::hold`. It is true only within `Calls::work_on_files`, which it asks for.
[[nodiscard]] bool hold_files();
/// Empty while the browser is still storing what was written. Then why it could not, or an empty text.
[[nodiscard]] std::optional<std::string> flushed();
#else
inline constexpr bool present = false;

[[nodiscard]] inline bool hold_files() { return true; }
[[nodiscard]] inline std::optional<std::string> flushed() { return ""; }
#endif

/// False until the player's first key or click, and while the tab is hidden.
[[nodiscard]] bool plays_sound();

/// True shortly after a key, a click or a tap.
[[nodiscard]] bool allows_fullscreen();

/// The page has a hidden text field, for pasting, input methods and a phone's keyboard. This puts it at the
/// caret.
void want_text(bool wanted, int x, int y);
/// What was typed there since the last call, as `Devices::type` takes it.
[[nodiscard]] std::string take_typed();
[[nodiscard]] std::string composition();

/// Fills `folder` as the last visit left it, and from now on keeps what is written there.
void keep_folder(const std::filesystem::path& folder);

/// Lets `work` hold the files at once, as the page last read them. What it changes is not stored.
void rehearse(const std::function<void()>& work);

/// The page makes these between two pictures. Any may be empty.
struct Calls {
  /// The player's files can be held, or what was written has been stored. A hidden tab gets this too.
  std::function<void()> work_on_files{};
  /// Whether the game keeps a key from the browser.
  std::function<bool(const SDL_Keysym&)> uses_key{};
  /// With these two, the page shows its buttons for them.
  std::function<void()> export_saves{};
  std::function<void(std::string bytes)> import_saves{};
};
/// Replaces the ones before.
void answer_with(Calls calls);

/// Has the player download the bytes of an export.
void hand_out_saves(const std::string& bytes);

/// Whether the page wants the game to end, as if its window were closed.
[[nodiscard]] bool asks_to_stop();

/// The relay that serves this page, if one does.
[[nodiscard]] std::string own_relay();
/// This page's address, unless it is in another page's frame, where a link cannot reach it.
[[nodiscard]] std::string own_address();
/// A random text that is the same on each visit.
[[nodiscard]] std::string own_secret();
/// The page has a field with the link, and one to paste a link into. A guest's address becomes the link, so
/// that a reload leads back in.
void show_company(const std::string& invitation, bool in_lobby, bool guest, bool seat_wanted);
void copy_invitation();
/// These two tell what the player has done there since the last call.
[[nodiscard]] std::string take_pasted();
[[nodiscard]] bool frees_seats();
/// Whether the browser wants no picture of this tick. It comes from the page's own clock, which runs while a
/// connection is open, since a hidden tab is given no pictures.
[[nodiscard]] bool tick_is_unseen();

/// Tells the page which frame its canvas shows.
void showing(std::int64_t frame);

/// Has the page say why the game has stopped.
void show_report(const std::string& report);

}  // namespace takt::host::browser
