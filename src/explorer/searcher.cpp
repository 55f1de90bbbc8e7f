#include "explorer/searcher.hpp"

#include <algorithm>
#include <utility>

#include "heap/block.hpp"
#include "takt/detail/base/mix.hpp"

namespace takt::detail::explorer {
namespace {

constexpr std::size_t frames_between_looks = 4;
constexpr std::size_t frames_of_a_twin = 32;
constexpr std::size_t plays_per_trip = 3;
constexpr std::size_t most_revisits = 6;  // of known states in a row, which end a short play
constexpr std::size_t most_waiting_to_be_examined = 64;
constexpr std::int64_t frames_for_each_of_examining = 16;
constexpr std::size_t frames_to_roll_back = 12;
// Trips and long plays share the frames in proportion to the news that each has brought of late, which is
// in the last `frames_of_an_account`. The share of long plays stays within the two bounds.
constexpr std::int64_t frames_of_an_account = 100'000;
constexpr double least_share_of_legs = 0.25;
constexpr double most_share_of_legs = 0.7;

}  // namespace

Searcher::Searcher(Runner& its_runner, const Repertoire& repertoire, const ExploreHints& hints,
                   std::uint64_t seed, std::function<bool()> go_on)
    : runner(its_runner),
      dice(seed),
      survey(runner, hints),
      improviser(repertoire, dice),
      has_channels_(repertoire.choices == 0),
      go_on_(std::move(go_on)),
      long_play_(dice, repertoire.buttons()) {}

void Searcher::adopt(const Spot& spot) {
  if (!go_to(spot)) return;
  archive.begin_visit();
  look_around(false);
}

void Searcher::follow(const Path& path) {
  constexpr std::size_t frames_between_studies = 128;
  if (!go_to({})) return;
  archive.begin_visit();
  for (const Tick& tick : path) {
    if (!runner.step(tick)) return note_hits();
    const Spot here = runner.here();
    if ((here.depth % frames_between_looks == 0 || &tick == &path.back()) &&
        (!look_around(false) || !go_on_()))
      return;
    if (here.depth % frames_between_studies != 0 || !survey.wants_study()) continue;
    study(here);
    if (!go_to(here)) return;
  }
}

void Searcher::search_once() {
  if (examining_frames_ <= runner.frames() / frames_for_each_of_examining) examine();
  const double share =
      std::clamp(of_legs_.news / (of_legs_.news + of_trips_.news), least_share_of_legs, most_share_of_legs);
  const std::int64_t total = of_legs_.frames + of_trips_.frames;
  const bool plays_long = static_cast<double>(of_legs_.frames) < share * static_cast<double>(total);
  const std::int64_t frames_before = runner.frames();
  const std::size_t news_before = news_count_;
  plays_long ? play_a_leg() : take_a_trip();

  Account& account = plays_long ? of_legs_ : of_trips_;
  account.frames += runner.frames() - frames_before;
  account.news += static_cast<double>(news_count_ - news_before);
  if (total < frames_of_an_account) return;
  for (Account* each : {&of_legs_, &of_trips_}) *each = {each->frames / 2, each->news / 2};
  of_trips_.news += 0.01;  // so that they have the most once nothing brings news
}

void Searcher::take_a_trip() {
  const Spot from = archive.choose();
  if (!go_to(from)) return;
  const bool young = ++trips_ < 64;
  if (survey.wants_study() || dice.one_in(young ? 2 : 16)) study(from);
  if (has_channels_ && (young || dice.one_in(16))) try_channel(from, 1 + dice.below(channel::text - 1));
  for (std::size_t plays = 0; plays < plays_per_trip; ++plays)
    play(from, dice.one_in(256) ? dice.scale_free(128, 4096) : dice.scale_free(16, 127), Purpose::trip);
  if (dice.one_in(8) && runner.can_go_on() && !runner.examine(Trial::draw)) note_hits();
}

void Searcher::play_a_leg() {
  if (long_play_.is_over()) {
    const auto most = static_cast<std::size_t>(std::clamp<std::int64_t>(runner.frames() / 64, 1024, 8192));
    const Spot from = dice.one_in(2) ? archive.choose_milestone() : archive.choose();
    long_play_.begin(dice.one_in(8) ? Spot{} : from, dice.scale_free(512, most));
  }
  const std::int64_t frames_before = runner.frames();
  const std::size_t news_before = news_count_;
  const bool survived = play(Spot{long_play_.start_of_leg()}, dice.scale_free(16, 127), Purpose::leg);
  long_play_.end_leg(survived ? std::optional{runner.here()} : std::nullopt,
                     static_cast<std::size_t>(runner.frames() - frames_before) + 1,
                     news_count_ != news_before);
}

// What a player meets besides the frames: the picture, a save and its load, and a rollback.
void Searcher::examine() {
  const std::int64_t frames_before = runner.frames();
  Spot spot = to_examine_.empty() ? archive.choose() : to_examine_.back();
  if (!to_examine_.empty()) to_examine_.pop_back();
  if (go_to(spot) && !(runner.examine(Trial::draw) && runner.examine(Trial::save))) note_hits();
  if (go_to(spot)) {
    runner.begin_checking();
    improviser.begin(spot.last_move());
    for (std::size_t frame = 0;
         frame < frames_to_roll_back && step(improviser.next(runner.subject().typist()).move);)
      ++frame;
  }
  examining_frames_ += runner.frames() - frames_before + Runner::frames_as_dear_as_a_trial;
}

// False if the play has ended early.
bool Searcher::play(const Spot& from, std::size_t frames, Purpose purpose) {
  if (!go_on_() || !go_to(from)) return false;
  archive.begin_visit();
  improviser.begin(from.last_move(),
                   purpose == Purpose::study || (purpose == Purpose::leg && !runner.subject().in_menu()));
  if (purpose == Purpose::study) survey.begin_twin();
  if (purpose == Purpose::leg) {
    long_play_.begin_leg(survey.look());
    Move eased = from.last_move();  // so that a menu sees a press
    eased[0] &= ~long_play_.held();
    if (eased != from.last_move() && !step(eased)) return false;
  }
  const bool is_wary =
      purpose == Purpose::leg && long_play_.avoids_swings() && survey.frames_between_looks() == 1;
  const bool idles = frames > 127 && dice.one_in(2);  // some things come only to those who wait
  std::int64_t states = archive.states();
  std::size_t unseen = revisits_ = 0;
  while (frames > 0) {
    Gesture gesture = improviser.next(runner.subject().typist());
    if (idles && gesture.move[channel::text] == 0) gesture = {dice.one_in(2) ? Move{} : gesture.move, frames};
    if (purpose == Purpose::leg) gesture.move[0] |= long_play_.held();
    for (std::size_t left = std::min(gesture.frames, frames); left > 0;) {
      --left;
      --frames;
      if (!step(gesture.move)) return false;
      if (purpose == Purpose::study) survey.study_frame();
      if (is_wary && !long_play_.accepts(survey.look())) return false;
      if (frames % frames_between_looks == 0 && !idles)
        improviser.learn(std::exchange(states, archive.states()) != archive.states());
      if (++unseen < (frames > 0 ? survey.frames_between_looks() : 0) || left % frames_between_looks != 0)
        continue;
      unseen = 0;
      const Look* look = look_around();
      if (!look || !go_on_() || (purpose == Purpose::leg && !long_play_.accepts(*look))) return false;
      if (purpose == Purpose::trip && frames < 128 && revisits_ == most_revisits) return false;
    }
  }
  return true;
}

const Look* Searcher::look_around(bool is_own) {
  const Look& look = survey.look();
  archive.forget_gauges(survey.take_retired());
  const Spot here = runner.here();
  const Archive::News news = archive.add(look, here);
  if (!runner.hits().empty()) return note_hits(), nullptr;
  revisits_ = news.is_new_state ? 0 : revisits_ + (news.is_revisit ? 1 : 0);
  note_sight(news);
  if (news.milestone) {
    if (to_examine_.size() == most_waiting_to_be_examined) to_examine_.erase(to_examine_.begin());
    to_examine_.push_back(here);
  }
  if (!is_own || !(news.milestone || news.record)) return &look;
  ++news_count_;
  if (!results.news.empty() && results.news.back().stretch == here.stretch) results.news.pop_back();
  results.news.push_back(here);
  return &look;
}

void Searcher::note_sight(const Archive::News& news) {
  const std::vector<const char*>& stack = runner.subject().scenes();
  const bool is_new_stack = !stack.empty() && stacks_.insert(stack).second;
  if (!is_new_stack && !news.site) return;
  Sight sight{{}, is_new_stack ? "" : runner.sites().own_function_at(*news.site), runner.here()};
  for (const char* label : stack) sight.scenes.push_back(text_of_label(label));
  if (is_new_stack || !sight.function.empty()) results.sights.push_back(std::move(sight));
}

void Searcher::study(const Spot& from) {
  for (const bool second : {false, true}) {
    if (!play(from, frames_of_a_twin, Purpose::study) && !go_on_()) return;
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
  const Spot here = runner.here();
  for (const Hit& hit : runner.hits()) {
    std::size_t& nearest = nearest_.try_emplace(hit.kind, here.depth + 1).first->second;
    if (here.depth < std::exchange(nearest, std::min(nearest, here.depth)))
      results.reached.push_back({hit, here});
  }
}

}  // namespace takt::detail::explorer
