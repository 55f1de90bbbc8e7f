#pragma once

#include <string>

#include "graphics/notice.hpp"
#include "takt/net/session.hpp"

namespace takt::host {

/// Chooses what the window says of a network game: the plain lobby, who is awaited, and who has come or gone.
class NetworkStatus {
 public:
  /// Heads the lobby. `with_code` shows the invitation's QR code beside it.
  void invite(std::string heading, bool with_code);
  /// Shown for a few seconds.
  void announce(std::string news);
  /// Call after each update of the session, with the time that it was given.
  void follow(const net::Session& session, Seconds elapsed);

  [[nodiscard]] const Notice& notice() const noexcept { return notice_; }

 private:
  [[nodiscard]] Notice choose(const net::Session& session) const;
  [[nodiscard]] Notice lobby(const net::Session& session, const std::string& news) const;

  std::string heading_ = "Connecting";
  bool with_code_ = false;
  Notice notice_{.text = heading_, .hides_game = true, .takes_keys = true};
  std::string news_;
  Seconds since_news_{}, held_up_{}, behind_{}, seat_wanted_{};
  bool welcomed_ = false;
};

/// With a line that says how to leave.
[[nodiscard]] Notice with_way_out(const std::string& text, bool hides_game);

}  // namespace takt::host
