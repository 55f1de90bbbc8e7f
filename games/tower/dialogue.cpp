// The level's dialogue. `confirm` hurries it, and `pause` skips it.
#include "tower/stage.hpp"

namespace tower {
namespace {

Task<> type_out(SpeechBox& box, takt::Audio& audio) {
  const auto& [speaker, words] = *box.speech;
  constexpr std::array voices{0.7F, 1.3F, 0.35F};
  const float voice = voices[static_cast<std::size_t>(speaker)];
  while (box.shown < words.size()) {
    if (box.shown % 4 == 0) audio.play(takt::Clip{.id = sound::blip, .pitch = voice});
    co_await takt::wait_frames(words[box.shown++] == '.' ? 10 : 1);
  }
}

// One press finishes the line, and the next closes the box.
Task<> say(const Speech& speech, Stage& stage) {
  const takt::Pulse& confirmed = stage.input[Action::confirm].pressed();
  SpeechBox& box = stage.box.emplace(SpeechBox{&speech});
  const auto close = takt::defer([&] { stage.box.reset(); });
  co_await takt::any(type_out(box, stage.audio), confirmed);
  box.shown = speech.words.size();
  co_await takt::any(confirmed, takt::skipping(), takt::toggle(box.more, 400ms));
}

Task<> say_all(Stage& stage) {
  for (const Speech& speech : stage.level.dialogue) co_await say(speech, stage);
}

}  // namespace

Task<> converse(Stage& stage) {
  stage.talking = true;
  co_await takt::skippable(stage.input[Action::pause].pressed(), say_all(stage));
  stage.input.clear_buffer();  // the key that closes the box may be the one for jump
  stage.talking = false;
}

// Speak to the first hero who comes by, with the music turned down.
Task<> keeper(Thing& self, Stage& stage) {
  co_await takt::until([&] { return stage.hero_touching(self.body) != nullptr; });
  stage.audio.music().play(music::climb, 300ms, 0.4F);
  co_await converse(stage);
  stage.audio.music().play(music::climb, 1s);
  co_await takt::forever();
}

}  // namespace tower
