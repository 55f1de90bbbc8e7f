#pragma once

#include <string>

#include "graphics/notice.hpp"
#include "takt/net/session.hpp"

namespace takt::host {

/// Chooses what the window says of a network game: who is awaited, who has come or gone, and why it ended.
class NetworkStatus {
 public:
  /// `invitation` heads what is shown until the game starts.
  explicit NetworkStatus(std::string invitation) : invitation_(std::move(invitation)) {}

  /// Shown for a few seconds.
  void announce(std::string news);
  /// Call after each update of the session, with the time that it was given.
  void follow(const net::Session& session, Seconds elapsed);

  [[nodiscard]] const Notice& notice() const noexcept { return notice_; }
  /// Whether the end has been shown for long enough.
  [[nodiscard]] bool ending_read() const noexcept;

 private:
  [[nodiscard]] Notice choose(const net::Session& session) const;

  std::string invitation_;
  Notice notice_{.text = invitation_, .hides_game = true, .escape_quits = true};
  std::string news_;
  Seconds since_news_{}, held_up_{}, since_end_{};
  bool welcomed_ = false;
};

}  // namespace takt::host
