#include "net/surroundings.hpp"

#include <fstream>
#include <iomanip>
#include <qrcodegen.hpp>

#include "platform/browser.hpp"
#include "takt/detail/saves/files.hpp"
#include "takt/net/enet.hpp"

namespace takt::host {

#ifdef TAKT_SHIPPING
const char* built_in_relay();  // `takt_add_game` defines it
#else
const char* built_in_relay() { return ""; }
#endif

std::string relay_of(const Flags& flags) {
  std::string relay = flags.relay;
  if constexpr (browser::present) relay = relay.empty() ? browser::own_relay() : relay;
  return relay.empty() ? built_in_relay() : relay;
}

std::string secret_of_player(const Game& game) {
  constexpr int size_limit = 1024;
  if constexpr (browser::present) return browser::own_secret();
  static const std::string fresh = net::make_code() + '-' + net::make_code();
  try {
    const std::filesystem::path file = player_folder(game) / "guest-key";
    const detail::FolderLock lock{file.parent_path()};
    std::string kept;
    if (std::ifstream{file} >> std::setw(size_limit) >> kept) return kept;
    detail::replace_file(file, fresh + '\n');
    return fresh;
  } catch (const std::exception& error) {
    detail::log_warning(error.what() +
                        std::string{" So this player's seat is kept only while the game stays open."});
    return fresh;
  }
}

void show_invitation(Viewer& viewer, const std::string& link) {
  if (viewer.invitation == link) return;
  viewer.invitation = link;
  viewer.qr_code.clear();
  if (link.empty()) return;
  const auto code = qrcodegen::QrCode::encodeText(link.c_str(), qrcodegen::QrCode::Ecc::LOW);
  for (int y = 0; y < code.getSize(); ++y) {
    std::vector<bool>& row = viewer.qr_code.emplace_back();
    for (int x = 0; x < code.getSize(); ++x) row.push_back(code.getModule(x, y));
  }
}

std::string words_for(NetCode code, const Options& options) {
  return options.net_words ? options.net_words(code) : std::string{takt::words_for(code)};
}

}  // namespace takt::host
