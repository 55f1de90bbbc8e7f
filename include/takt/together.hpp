#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "takt/containers.hpp"
#include "takt/input.hpp"
#include "takt/net_code.hpp"
#include "takt/task.hpp"

// Inviting and joining as game logic sees them. It lies in the world, and so rewinds.

namespace takt {
namespace detail {
class TogetherProtocol;
}

/// With neither a checkpoint nor a slot, the shared game starts from the first scene.
struct Inviting {
  std::size_t seats = 2;  ///< 2 to 4, with the inviter's
  /// A value for `Game::resume` to start from, of at most 1 MiB.
  std::optional<std::vector<std::byte>> checkpoint{};
  /// If this slot holds a save, the game starts from its progress or its checkpoint instead.
  std::optional<int> slot{};
  bool starts_when_full = true;  ///< and otherwise at `Together::start`
  std::string name{};            ///< of this player, for the lobby
  /// The scene shows the lobby, and gets the input meanwhile. Otherwise the host shows a plain one.
  bool own_lobby = false;
};

struct Joining {
  std::string link{};  ///< if it is empty, the lobby waits for the player to paste one
  std::string name{};
  bool own_lobby = false;
};

/// Who waits for a shared game to start. Its link is no business of logic: see `Viewer::invitation`.
struct Lobby {  // NOLINT(bugprone-exception-escape): moving a string to another world allocates
  enum class Stage : std::uint8_t {
    closed,
    wants_link,  ///< it waits for a pasted link: the scene has given none, or there is no relay
    connecting,
    inviting,
    joined,
  };
  struct Player {  // NOLINT(bugprone-exception-escape): as above
    bool present = false;
    string name{};  ///< may be empty
  };

  Stage stage = Stage::closed;
  std::array<Player, Input::seat_count> players{};  ///< by seat. The inviter has the first

  [[nodiscard]] std::size_t count() const noexcept;
};

/// A scene's `together()`. The loop does the work, and what it answers is recorded like input, so a replay
/// opens no connection.
class Together {
 public:
  Together() = default;
  Together(const Together&) = delete;
  Together& operator=(const Together&) = delete;

  /// Whether this run can invite and join. It is false before the first frame, in a shared game, under a
  /// script, and in the frames of a replay or save from a Takt that could not. Offer a menu's row only if it
  /// is true.
  [[nodiscard]] bool available() const noexcept { return available_; }
  /// Whether this world is a shared game. All its machines agree. In a game that starts from the first scene,
  /// that scene's `enter` runs too early to learn it.
  [[nodiscard]] bool is_shared() const noexcept { return shared_; }

  /// Opens a lobby, and then plays the shared game in a world of its own while this one stands still. Gives
  /// how that ended. Cancel the task to close the lobby. If the player pastes a link there, it joins that
  /// game instead. A second call while one waits gives `NetCode::unavailable`.
  [[nodiscard]] Task<NetCode> invite(Inviting inviting = {});
  /// The same as a guest.
  [[nodiscard]] Task<NetCode> join(Joining joining = {});

  [[nodiscard]] const Lobby& lobby() const noexcept { return lobby_; }
  /// In the inviter's lobby: starts with whoever is there, if anybody is.
  void start() noexcept;
  /// In a lobby: puts its link on the clipboard.
  void copy_link() noexcept;

 private:
  friend class detail::TogetherProtocol;

  // A local of the task that waits.
  struct Call {
    bool invites = false;
    std::size_t seats = 0;
    std::optional<vector<std::byte>> checkpoint{};
    std::optional<int> slot{};
    bool starts_when_full = true;
    bool own_lobby = false;
    string name{};
    string link{};

    std::int64_t frame = 0;
    std::uint32_t starts = 0, copies = 0;  // how often the scene has asked
    NetCode result = NetCode::none;
  };

  Task<NetCode> wait_for(Call call);

  bool available_ = false;
  bool shared_ = false;
  bool resumable_ = false;
  Call* call_ = nullptr;
  Lobby lobby_;
};

}  // namespace takt
