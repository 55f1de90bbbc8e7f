#include "local_player.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include "browser.hpp"
#include "control_names.hpp"

namespace takt::host {
namespace {

using namespace std::chrono_literals;

Bindings without_host_keys(Bindings bindings) {
  for (const Key key : host_keys) bindings.reserve(key);
  return bindings;
}

}  // namespace

bool changes_settings(const SeatRequest& request) noexcept {
  return request.kind == SeatRequest::Kind::set || request.kind == SeatRequest::Kind::reset_bindings;
}

LocalPlayer::LocalPlayer(const Game& game, const std::filesystem::path& folder, bool own, Messages& messages)
    : mapper(without_host_keys(game.bindings), game.settings), game_(game), messages_(messages) {
  if (folder.empty()) return;
  file_ = folder / "settings.toml";
  bool damaged = false;
  noted_ = read_settings(file_, game, damaged);
  for (const std::string& problem : noted_.problems) std::cerr << problem << '\n';
  if (damaged) messages_.tell({SaveCode::settings_damaged});
  needs_mending_ = damaged && own;
  mapper.settings() = noted_.settings;
  mapper.set_bindings(without_host_keys(noted_.bindings));
}

// NOLINTNEXTLINE(bugprone-exception-escape): `store` reports its own failures
LocalPlayer::~LocalPlayer() { store(); }

void LocalPlayer::serve(std::span<const SeatRequest> requests, bool by_hand) {
  const bool by_another = !by_hand && std::ranges::any_of(requests, changes_settings);
  if (by_another) note_changes(true);
  mapper.serve(requests);
  if (by_another) note_changes(false);
}

void LocalPlayer::note_changes(bool by_hand) {
  if (file_.empty() || (mapper.settings() == noted_.settings &&
                        std::ranges::equal(mapper.bindings().all(), noted_.bindings.all())))
    return;
  for (SettingChange& change : changes_since(noted_, game_, mapper.settings(), mapper.bindings())) {
    if (!by_hand) break;
    std::erase_if(unstored_, [&](const SettingChange& old) {
      return old.table == change.table && old.key == change.key;
    });
    unstored_.push_back(std::move(change));
    written_ = false;
  }
  noted_ = {mapper.settings(), mapper.bindings()};
}

void LocalPlayer::store_soon() {
  if (std::chrono::steady_clock::now() >= next_store_) store();
}

void LocalPlayer::store() {
  note_changes(true);
  if (unstored_.empty() && !needs_mending_) return;
  if (!written_) {
    if (!browser::hold_files()) return;
    try {
      change_settings(file_, game_, unstored_, DamagedLines::become_comments);
    } catch (const std::exception& error) {
      return fail(error.what());
    }
    // A page may close at any moment, and its files cost no wait.
    if (!browser::present) next_store_ = std::chrono::steady_clock::now() + 250ms;
  }
  const std::optional<std::string> failure = browser::flushed();
  written_ = !failure;
  if (!failure) return;
  if (!failure->empty()) return fail(*failure);
  unstored_.clear();
  needs_mending_ = failing_ = false;
}

void LocalPlayer::fail(const std::string& detail) {
  if (!std::exchange(failing_, true)) messages_.tell({SaveCode::settings_not_stored, detail});
  next_store_ = std::chrono::steady_clock::now() + 2s;
}

}  // namespace takt::host
