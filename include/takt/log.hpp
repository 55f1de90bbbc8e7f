#pragma once

#include <cstdint>
#include <string_view>

// What stops a call is thrown as an `Error`. All else that Takt has to say goes to the log: a warning, or a
// failure in a destructor, which has nobody to throw to.

namespace takt {

enum class LogLevel : std::uint8_t { note, warning, error };

/// The text may have several lines, and holds no other control character. Any thread may make the call. It
/// must not throw, and what it allocates does not rewind.
using LogHandler = void (*)(LogLevel level, std::string_view text);

/// There is one handler for the whole process. Null gives the default, which prints to standard error.
void set_log_handler(LogHandler handler) noexcept;

namespace detail {

void write_log(LogLevel level, std::string_view text) noexcept;
inline void log_note(std::string_view text) noexcept { write_log(LogLevel::note, text); }
inline void log_warning(std::string_view text) noexcept { write_log(LogLevel::warning, text); }
inline void log_error(std::string_view text) noexcept { write_log(LogLevel::error, text); }

}  // namespace detail
}  // namespace takt
