#include "local_player.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include "control_names.hpp"
#include "takt/host/files.hpp"

namespace takt::host {
namespace {

Bindings without_host_keys(Bindings bindings) {
  for (const Key key : host_keys) bindings.reserve(key);
  return bindings;
}

}  // namespace

LocalPlayer::LocalPlayer(const Game& game, bool kept)
    : mapper(without_host_keys(game.bindings), game.settings), game_(game) {
  if (!kept) return;
  try {
    file_ = player_folder(game) / "settings.toml";
  } catch (const Error& error) {
    std::cerr << "The settings are not kept. " << error.what() << '\n';
    return;
  }
  const StoredSettings stored = load_settings(file_, game);
  for (const std::string& problem : stored.problems) std::cerr << problem << '\n';
  mapper.settings() = stored_settings_ = stored.settings;
  mapper.set_bindings(without_host_keys(stored.bindings));
  stored_bindings_.assign(stored.bindings.all().begin(), stored.bindings.all().end());
}

// NOLINTNEXTLINE(bugprone-exception-escape): `store` reports its own failures
LocalPlayer::~LocalPlayer() { store(); }

void LocalPlayer::store_soon() {
  if (std::chrono::steady_clock::now() >= next_store_) store();
}

void LocalPlayer::store() {
  const std::span<const Binding> bindings = mapper.bindings().all();
  if (file_.empty() ||
      (mapper.settings() == stored_settings_ && std::ranges::equal(bindings, stored_bindings_)))
    return;
  std::chrono::milliseconds rest{250};
  try {
    save_settings(file_, game_, mapper.settings(), mapper.bindings());
    stored_settings_ = mapper.settings();
    stored_bindings_.assign(bindings.begin(), bindings.end());
    failure_.clear();
  } catch (const std::exception& error) {
    if (std::exchange(failure_, error.what()) != error.what())
      std::cerr << "The settings are not stored. " << failure_ << '\n';
    rest = std::chrono::seconds{10};
  }
  next_store_ = std::chrono::steady_clock::now() + rest;
}

}  // namespace takt::host
