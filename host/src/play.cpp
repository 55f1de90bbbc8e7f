#include "play.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include "browser.hpp"
#include "control_names.hpp"
#include "output_files.hpp"
#include "takt/host/files.hpp"

namespace takt::host {
namespace {

bool keeps_saves(const Game& game, const Flags& flags, const Options& options) {
  return (options.keep_saves || game.resume) && !flags.headless && flags.replay.empty() && !flags.spectate;
}

bool keeps_settings(const Flags& flags, const Options& options) {
  return (options.keep_settings || options.shipping) && !flags.headless;
}

std::filesystem::path folder_to_keep(const Game& game, Messages& messages) {
  try {
    return player_folder(game);
  } catch (const Error& error) {
    messages.tell({SaveCode::not_kept, error.what()});
    return {};
  }
}

}  // namespace

Play::Play(Game game, Flags flags, const Options& options)
    : game_(std::move(game)),
      flags_(std::move(flags)),
      shipping_(options.shipping),
      memory_limit_(options.memory_limit),
      guard_(options.make_guard && (flags_.check || !shipping_) ? options.make_guard() : nullptr),
      drains_(options.drains),
      messages_(options.save_words),
      hands_(flags_.script.empty() && flags_.load.empty() && flags_.replay.empty() && flags_.join.empty()),
      folder_(keeps_saves(game_, flags_, options) || keeps_settings(flags_, options)
                  ? folder_to_keep(game_, messages_)
                  : ""),
      player_(game_, keeps_settings(flags_, options) ? folder_ : "", by_hand(), messages_),
      last_frame_(flags_.frames) {
  if (guard_) guard_->forks = flags_.check;
  if (options.make_executor) executor_ = options.make_executor(flags_.threads);
  if (!executor_ && flags_.threads > 1)
    std::cerr << "This game has no host::Options::make_executor, so it uses one thread.\n";

  if (!flags_.save.empty()) detail::check_save_target(flags_.save, game_.name, game_.version);
  if (!flags_.script.empty()) script_ = Script::load(flags_.script, game_.bindings);
  if (keeps_saves(game_, flags_, options) && !folder_.empty()) open_store();
  if (!flags_.headless || last_frame_ || !flags_.replay.empty()) return;
  if (!flags_.join.empty()) return;  // the listener has the end
  if (!script_ && flags_.load.empty())
    throw Error{"A headless run needs an end. Give it --frames, --script or --replay."};
  last_frame_ = script_ ? script_->last_frame() : 0;
}

void Play::open_store() {
  SaveStoreOptions slots{.folder = folder_ / "saves"};
  const auto open = [&] { store_.emplace(game_, std::move(slots)).set_by_hand(by_hand()); };
  if constexpr (browser::present) {
    slots.flush = browser::flushed;
    slots.hold = browser::hold_files;
    browser::rehearse(open);  // the first frame must see what the last visit has parked
  } else {
    open();
  }
}

Game Play::listed_game() const {
  Game game = game_;
  if (!flags_.scenes.empty()) game.scenes = load_scenes(flags_.scenes, game_.scenes);
  return game;
}

WorldOptions Play::world_options() const noexcept {
  return {.seed = flags_.seed, .memory_limit = memory_limit_, .executor = executor_.get()};
}

Input Play::with_script(Input live, std::int64_t frame) {
  const Input added = scripted(frame);
  hands_.follow(live, added);
  if (store_) store_->set_by_hand(by_hand());
  if (!script_) return live;
  for (std::size_t index = 0; index < Input::seat_count; ++index) {
    SeatInput& seat = live.seats[index];
    const SeatInput& typed = added.seats[index];
    seat.held |= typed.held;
    seat.bounced |= typed.bounced;
    if (typed.text[0] != '\0') seat.text = typed.text;
    if (typed.axes != SeatInput{}.axes) seat.axes = typed.axes;
    if (added.mouse_of(index) != MouseInput{}) live.mouse_of(index) = added.mouse_of(index);
  }
  return live;
}

void Play::name_controls(Simulation& simulation) const {
  simulation.set_control_namer([this](Action action, std::size_t seat, std::optional<Device> device) {
    return player_.mapper.control_name(action, seat, device, name_in_layout);
  });
}

void Play::drain() const {
  for (const Drain& each : drains_) each(simulation());
}

std::vector<std::filesystem::path> Play::save_files() const {
  std::error_code none_yet;
  if (folder_.empty()) return {};
  return {std::filesystem::directory_iterator{folder_ / "saves", none_yet}, {}};
}

void Play::pass_on_news() {
  if (!store_) return;
  for (const SaveNews& news : store_->take_news()) {
    // A page says by itself why its browser stores nothing.
    if (!browser::present || news.code != SaveCode::cannot_write) messages_.tell(news);
  }
}

std::string Play::banner() {
  pass_on_news();
  return messages_.text(store_ && !browser::present ? store_->failure() : SaveCode::none);
}

bool Play::try_output(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const Error& error) {
    lose_output(error);
    return false;
  }
}

bool Play::open_output(const std::function<void()>& open) {
  if (!flags_.headless) return try_output(open);
  open();
  return true;
}

void Play::lose_output(const Error& error) {
  output_lost_ = true;
  messages_.tell({SaveCode::recording_stopped, error.what()});
}

void Play::report(const std::exception& fault, const Replay& leading_there, const std::string& occasion) {
  complain(fault.what() + ('\n' + save_replay_of_fault(leading_there, occasion)));
}

void Play::complain(const std::string& line) {
  faults_ += line + '\n';
  std::cerr << line + '\n';
}

void Play::complain_of_failure(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    complain(error.what());
  }
}

void Play::write_save(bool whole, const std::function<Save()>& present) {
  if (flags_.save.empty()) return;
  if (whole) return complain_of_failure([&] { present().save(flags_.save); });
  std::cerr << flags_.save.string() << ": the game is not saved after a fault.\n";
}

std::string Play::save_replay_of_fault(const Replay& replay, const std::string& occasion) const {
  const std::string again = "To see it again: --replay ";
  if (!flags_.replay.empty()) return again + flags_.replay.string();
  try {
    const bool for_player = shipping_ && !flags_.headless;
    const std::filesystem::path file =
        unused_replay_file(game_, occasion, for_player ? player_folder(game_) : "");
    replay.save(file);
    return (for_player ? "To report it, send this file to the game's makers:\n" : again) + file.string();
  } catch (const std::exception& error) {
    return std::string{"No replay of it is saved. "} + error.what();
  }
}

}  // namespace takt::host
