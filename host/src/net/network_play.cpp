// The game of `--invite`, `--listen` or `--join`, which is all that the run plays.
#include <utility>

#include "net/plays.hpp"
#include "net/shared_game.hpp"
#include "net/surroundings.hpp"
#include "platform/interrupts.hpp"

namespace takt::host {
namespace {

SharedGame::Plan plan_of_flags(const Machine& machine) {
  using Way = SharedGame::Plan::Way;
  const Flags& flags = machine.flags;
  SharedGame::Plan plan{Way::join,
                        flags.join,
                        flags.code,
                        {.players = flags.players,
                         .spectate = flags.spectate,
                         .input_delay = flags.input_delay,
                         .paced = !flags.headless,
                         .last_frame = machine.last_frame(),
                         .record = flags.record,
                         .name = flags.name},
                        flags.seed};
  if (!flags.join.empty()) return plan;
  plan.way = flags.invite ? Way::invite : Way::listen;
  plan.address = flags.invite ? relay_of(flags) : flags.listen;
  if (plan.address.empty())
    throw Error{"--invite needs a relay. Start one with ./relay, and give its URL as --relay."};
  if (plan.code.empty()) plan.code = net::make_code();
  return plan;
}

class NetworkPlay final : public Play {
 public:
  explicit NetworkPlay(Machine& machine) : machine_(machine), game_(machine, plan_of_flags(machine)) {}

  Update update(Seconds elapsed, Frontend& frontend) override {
    constexpr Seconds reading_time{4};
    game_.grant(frontend.take_wishes(), frontend);
    const Update update = game_.update(elapsed, frontend);
    if (Interrupts::asked() || game_.faulted()) return {Motion::over};
    if (update.motion != Motion::over) return update;
    since_end_ += elapsed;
    return {last_words().empty() || since_end_ > reading_time ? Motion::over : Motion::still};
  }

  bool keep_up(Seconds elapsed, bool leaves) override { return game_.keep_up(elapsed, leaves); }

  [[nodiscard]] View view() const override {
    View view = game_.view();
    if (since_end_ > Seconds{}) view.notice = {.text = last_words(), .hides_game = view.notice.hides_game};
    return view;
  }

  [[nodiscard]] Replay recording() const override { return game_.recording(); }
  void autosave() override { game_.autosave(); }

  void finish() override {
    const net::Ending& ending = *game_.session().ending();
    const bool played = game_.session().started();
    std::string words = words_for(ending.code, machine_.options);
    if (!ending.detail.empty() && !machine_.flags.for_player) words += '\n' + ending.detail;
    if (ending.code == NetCode::inviter_left) detail::log_note(words);
    if (ending.failed() && !ending.divergence) {
      if (machine_.flags.for_player) detail::log_warning(ending.detail);
      if (!played) throw Error{words};  // there is no run to keep anything of
      machine_.reports.fail(words);
    }
    game_.finish();
    if (!played) return;
    if (const std::int64_t stalls = game_.session().statistics().stalls; stalls > 0)
      detail::log_note("The game stood still for " + std::to_string(stalls) +
                       " frames, and waited for other players.");
    machine_.outputs.open(view().simulation, nullptr);
    machine_.outputs.finish(view().simulation, nullptr);
  }

  void close() override { game_.close(); }

 private:
  // What the window shows before it closes. The player's version has a message box for a failure.
  [[nodiscard]] std::string last_words() const {
    const net::Ending ending = *game_.ending();
    const bool plain = ending.code == NetCode::finished || ending.code == NetCode::left;
    if (machine_.flags.headless || plain || (ending.failed() && machine_.flags.for_player)) return {};
    return words_for(ending.code, machine_.options);
  }

  Machine& machine_;
  SharedGame game_;
  Seconds since_end_{};
};

}  // namespace

std::unique_ptr<Play> play_for(Machine& machine) {
  return machine.flags.networked() ? std::make_unique<NetworkPlay>(machine) : play_with_lobbies(machine);
}

}  // namespace takt::host
