#include "explorer/searcher.hpp"

#include <algorithm>
#include <utility>

#include "takt/detail/base/mix.hpp"

namespace takt::detail::explorer {
namespace {

constexpr std::size_t frames_between_looks = 4;
constexpr std::size_t frames_of_a_twin = 32;
constexpr std::size_t plays_per_trip = 3;

}  // namespace

Searcher::Searcher(Runner& its_runner, const Repertoire& repertoire, const ExploreHints& hints,
                   std::uint64_t seed, std::function<bool()> go_on)
    : runner(its_runner),
      dice(seed),
      survey(runner.subject().world(), runner.sites(), hints),
      improviser(repertoire, dice),
      has_channels_(repertoire.choices == 0),
      go_on_(std::move(go_on)) {}

void Searcher::adopt(const Spot& spot) {
  if (!go_to(spot)) return;
  archive.begin_visit();
  archive.add(survey.look(), spot);
}

void Searcher::search_once() {
  const Spot from = archive.choose();
  if (!go_to(from)) return;
  const bool young = ++rounds_ < 256;
  if (survey.wants_study() || dice.one_in(young ? 2 : 8)) study(from);
  if (has_channels_ && (young || dice.one_in(8))) try_channel(from, 1 + dice.below(channel::text - 1));
  for (std::size_t plays = 0; plays < plays_per_trip; ++plays)
    play(from, dice.one_in(128) ? dice.scale_free(128, 4096) : dice.scale_free(16, 127), false);
}

// False if the play has ended early.
bool Searcher::play(const Spot& from, std::size_t frames, bool studied) {
  if (!go_on_() || !go_to(from)) return false;
  archive.begin_visit();
  improviser.begin(from.last_move(), studied);
  if (studied) survey.begin_twin();
  const bool idles = frames > 127 && dice.one_in(2);  // some things come only to those who wait
  std::int64_t states = archive.states();
  while (frames > 0) {
    Gesture gesture = improviser.next(runner.subject().typist());
    if (idles && gesture.move[channel::text] == 0) gesture = {dice.one_in(2) ? Move{} : gesture.move, frames};
    for (std::size_t left = std::min(gesture.frames, frames); left > 0;) {
      --left;
      --frames;
      if (!step(gesture.move)) return false;
      if (studied) survey.study_frame();
      if (frames % frames_between_looks == 0 && !idles)
        improviser.learn(std::exchange(states, archive.states()) != archive.states());
      if (left % frames_between_looks != 0) continue;
      if (const Spot here = runner.here(); archive.add(survey.look(), here)) results.news.push_back(here);
      if (!go_on_()) return false;
    }
  }
  return true;
}

void Searcher::study(const Spot& from) {
  for (const bool second : {false, true}) {
    if (!play(from, frames_of_a_twin, true) && !go_on_()) return;
    survey.end_twin(second);
  }
}

// A stick, a pointer or another seat is worth playing if it does what the first seat's actions cannot.
void Searcher::try_channel(const Spot& from, std::size_t which) {
  if (improviser.plays(which) || !go_on_()) return;
  improviser.begin(from.last_move());
  std::vector<Gesture> with;
  for (std::size_t frames = 0; frames < frames_of_a_twin; frames += with.back().frames)
    with.push_back(improviser.next_trying(which));
  std::vector<Gesture> without = with;
  std::vector<Gesture> on_keys = with;
  for (Gesture& gesture : without) gesture.move[which] = 0;
  for (Gesture& gesture : on_keys) gesture.move = improviser.on_keys(gesture.move, which);

  const std::uint64_t outcome = outcome_of(from, with);
  if (outcome != outcome_of(from, without) && outcome != outcome_of(from, on_keys)) improviser.take_up(which);
}

std::uint64_t Searcher::outcome_of(const Spot& from, const std::vector<Gesture>& gestures) {
  std::uint64_t outcome = 0;
  if (!go_to(from)) return outcome;
  for (const Gesture& gesture : gestures) {
    for (std::size_t frame = 0; frame < gesture.frames; ++frame)
      if (!step(gesture.move)) return outcome;
    outcome = mixed(outcome, mixed(runner.subject().world().checksum(), survey.look().waits));
  }
  return outcome;
}

bool Searcher::go_to(const Spot& spot) {
  if (runner.go_to(spot)) return true;
  note_hits();
  return false;
}

bool Searcher::step(const Move& move) {
  if (runner.step_anew(move)) return true;
  note_hits();
  return false;
}

void Searcher::note_hits() {
  for (const Hit& hit : runner.hits()) results.reached.push_back({hit, runner.here()});
}

}  // namespace takt::detail::explorer
