#include "play/local_player.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "input/control_names.hpp"
#include "input/touch_controls.hpp"
#include "platform/browser.hpp"
#include "takt/log.hpp"

namespace takt::host {
namespace {

using namespace std::chrono_literals;

Bindings without_host_keys(Bindings bindings) {
  for (const Key key : host_keys) bindings.reserve(key);
  return bindings;
}

bool changes_settings(const SeatRequest& request) noexcept {
  return request.kind == SeatRequest::Kind::set || request.kind == SeatRequest::Kind::reset_bindings;
}

}  // namespace

LocalPlayer::LocalPlayer(const Game& game, const std::filesystem::path& folder, bool own, Reports& reports)
    : mapper(without_host_keys(game.bindings), game.settings), game_(game), reports_(reports) {
  if (folder.empty()) return;
  file_ = folder / "settings.toml";
  bool damaged = false;
  noted_ = read_settings(file_, game, damaged);
  for (const std::string& problem : noted_.problems) detail::log_warning(problem);
  if (damaged) reports_.tell({SaveCode::settings_damaged});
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

std::string LocalPlayer::control_name(Action action, std::size_t seat, std::optional<Device> device) const {
  if (!device && mapper.touched() && seat == mapper.keyboard_seat()) return touch_label(game_.touch, action);
  return mapper.control_name(action, seat, device, name_in_layout);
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

// False while the other thread is at work.
bool LocalPlayer::end_writing(bool waits) {
  if (!writing_.valid()) return true;
  if (!waits && writing_.wait_for(0s) == std::future_status::timeout) return false;
  try {
    writing_.get();
  } catch (const std::exception& error) {
    fail(error.what());
  }
  return true;
}

void LocalPlayer::work(bool waits) {
  note_changes(true);
  if (!end_writing(waits) || (unstored_.empty() && !needs_mending_)) return;
  if (!written_) {
    const auto now = std::chrono::steady_clock::now();
    if ((!waits && now < next_store_) || !browser::hold_files()) return;
    // A page may close at any moment, and its files cost no wait.
    next_store_ = browser::present ? now : now + 250ms;
    writing_ = std::async(browser::present ? std::launch::deferred : std::launch::async, change_settings,
                          file_, std::cref(game_), unstored_, DamagedLines::become_comments);
    written_ = true;
    if (!end_writing(waits) || !written_) return;
  }
  const std::optional<std::string> failure = browser::flushed();
  if (!failure) return;
  if (!failure->empty()) return fail(*failure);
  unstored_.clear();
  needs_mending_ = failing_ = false;
}

void LocalPlayer::fail(const std::string& detail) {
  if (!std::exchange(failing_, true)) reports_.tell({SaveCode::settings_not_stored, detail});
  written_ = false;
  next_store_ = std::chrono::steady_clock::now() + 2s;
}

}  // namespace takt::host
