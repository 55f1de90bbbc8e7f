#include "play/machine.hpp"

#include <utility>

#include "platform/browser.hpp"

namespace takt::host {
namespace {

bool keeps_saves(const Machine& machine) {
  const Flags& flags = machine.flags;
  return (machine.options.keep_saves || machine.game.resume) && !flags.headless && flags.replay.empty() &&
         !flags.spectate;
}

bool keeps_settings(const Machine& machine) {
  return (machine.options.keep_settings || machine.options.shipping) && !machine.flags.headless;
}

std::filesystem::path folder_to_keep(Machine& machine) {
  try {
    if (keeps_saves(machine) || keeps_settings(machine)) return player_folder(machine.game);
  } catch (const Error& error) {
    machine.reports.tell({SaveCode::not_kept, error.what()});
  }
  return {};
}

}  // namespace

Machine::Machine(Game its_game, Flags its_flags, Options its_options)
    : game(std::move(its_game)),
      flags(std::move(its_flags)),
      options(std::move(its_options)),
      input(flags.script.empty() ? std::nullopt : std::optional{Script::load(flags.script, game.bindings)},
            flags.script.empty() && flags.load.empty() && flags.replay.empty() && flags.join.empty()),
      folder(folder_to_keep(*this)),
      player(game, keeps_settings(*this) ? folder : "", input.by_hand(), reports),
      guard_(options.make_guard && (flags.check || !options.shipping) ? options.make_guard() : nullptr),
      executor_(options.make_executor ? options.make_executor(flags.threads) : nullptr) {
  if (guard_) guard_->forks = flags.check;
  if (flags.check && !guard_)
    detail::log_warning(
        "This game has no host::Options::make_guard, so heap memory is checked only in part.");
  if (!executor_ && flags.threads > 1)
    detail::log_warning("This game has no host::Options::make_executor, so it uses one thread.");
  if (!flags.save.empty()) detail::check_save_target(flags.save, game.name, game.version);
  if (keeps_saves(*this) && !folder.empty()) open_store();
  if (flags.headless && !last_frame() && flags.replay.empty() && flags.join.empty())
    throw Error{"A headless run needs an end. Give it --frames, --script or --replay."};
}

void Machine::open_store() {
  SaveStoreOptions slots{.folder = folder / "saves"};
  const auto open = [&] { store.emplace(game, std::move(slots)).set_by_hand(input.by_hand()); };
  if constexpr (browser::present) {
    slots.flush = browser::flushed;
    slots.try_lock = browser::hold_files;
    browser::rehearse(open);  // the first frame must see what the last visit has parked
  } else {
    open();
  }
}

Game Machine::listed_game() const {
  Game listed = game;
  if (!flags.scenes.empty()) listed.scenes = load_scenes(flags.scenes, game.scenes);
  return listed;
}

void Machine::take_content(const Game& renewed) {
  if (!renewed.content.read_again) return;
  game.content = renewed.content;
  game.images = renewed.images;
  game.color_keys = renewed.color_keys;
  ++content_revision;
}

WorldOptions Machine::world_options(std::uint64_t seed) const noexcept {
  return {.seed = seed, .memory_limit = options.memory_limit, .executor = executor_.get()};
}

std::optional<std::int64_t> Machine::last_frame() const noexcept {
  if (flags.frames || !flags.headless || !flags.join.empty()) return flags.frames;  // a listener has the end
  if (input.script()) return input.script()->last_frame();
  return flags.load.empty() ? std::nullopt : std::optional<std::int64_t>{0};
}

Input Machine::input_for(std::int64_t frame, const Input& live) {
  const Input both = input.add_to(live, frame);
  if (store) store->set_by_hand(input.by_hand());
  return both;
}

void Machine::act_on(Simulation& simulation, std::span<const SeatRequest> requests, bool by_hand) {
  player.serve(requests, by_hand);
  for (const Drain& drain : options.drains) drain(simulation);
}

void Machine::write_saves(bool whole, const std::function<void(SaveStore&)>& quit,
                          const std::function<Save()>& present) {
  if (store) reports.guard([&] { whole ? quit(*store) : store->finish(); });
  pass_on_news();
  if (flags.save.empty()) return;
  if (whole) return reports.guard([&] { present().save(flags.save); });
  if (reports.failed()) detail::log_warning(flags.save.string() + ": the game is not saved after a fault.");
}

void Machine::pass_on_news() {
  if (!store) return;
  for (const SaveNews& news : store->take_news()) {
    // A page says by itself why its browser stores nothing.
    if (!browser::present || news.code != SaveCode::cannot_write) reports.tell(news);
  }
}

std::string Machine::banner() {
  pass_on_news();
  return reports.banner(store && !browser::present ? store->failure_code() : SaveCode::none);
}

std::vector<std::filesystem::path> Machine::players_files() const {
  if (folder.empty()) return {};
  std::error_code none_yet;
  std::vector<std::filesystem::path> files{std::filesystem::directory_iterator{folder / "saves", none_yet},
                                           {}};
  files.push_back(player.file());
  return files;
}

}  // namespace takt::host
