#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

// What the host asks of the page around it, which is packaging/web/page.js.
// These exist only in a browser, so call them under `if constexpr (browser::present)`.

namespace takt::host::browser {

#ifdef __EMSCRIPTEN__
inline constexpr bool present = true;
#else
inline constexpr bool present = false;
#endif

/// False until the player's first key or click, and while the tab is hidden.
[[nodiscard]] bool plays_sound();

/// Fills `folder` as the last visit left it, and from now on keeps what is written there.
void keep_folder(const std::filesystem::path& folder);

/// Empty while the browser is still storing what was written. Then why it could not, or an empty text.
[[nodiscard]] std::optional<std::string> flushed();

/// Calls `last_chance` between two pictures whenever the tab is hidden, as it also is before the page is
/// closed. It replaces the one before.
void when_hidden(std::function<void()> last_chance);

/// Tells the page which frame its canvas shows.
void showing(std::int64_t frame);

/// Has the page say why the game has stopped.
void show_report(const std::string& report);

}  // namespace takt::host::browser
