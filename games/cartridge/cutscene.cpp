#include "cartridge/state.hpp"

namespace cartridge {
namespace {

using namespace std::chrono_literals;
using takt::Action;
using takt::Task;

Task<> type_out(TextBox& box, takt::Audio& audio) {
  for (; box.typed < box.text.size(); ++box.typed) {
    if (box.typed % 3 == 0)
      audio.play(takt::Tone{.hertz = 520, .seconds = 0.04F, .wave = takt::Wave::square, .volume = 0.15F});
    co_await takt::wait_frames(box.text[box.typed] == '.' ? 12 : 2);
  }
}

// Gives the index of the answer.
Task<std::size_t> ask(Console& console, TextBox question, const takt::Controls& input, takt::Audio& audio) {
  TextBox& box = console.box.emplace(question);
  const auto close = takt::defer([&] { console.box.reset(); });
  co_await takt::any(type_out(box, audio), input[Action::confirm].pressed());
  box.typed = box.text.size();
  for (;;) {
    auto key = co_await takt::any(input[Action::left].pressed(), input[Action::right].pressed(),
                                  input[Action::confirm].pressed());
    if (key.index() == 2) co_return box.chosen;
    box.chosen = key.index();
  }
}

}  // namespace

// One press finishes the line, and the next closes the box. The marker blinks only as long as this waits.
Task<> say(Console& console, std::string_view text, const takt::Controls& input, takt::Audio& audio) {
  TextBox& box = console.box.emplace(TextBox{text});
  const auto close = takt::defer([&] { console.box.reset(); });
  co_await takt::any(type_out(box, audio), input[Action::confirm].pressed());
  box.typed = text.size();
  co_await takt::any(input[Action::confirm].pressed(), takt::skipping(), takt::toggle(box.more, 400ms));
}

Task<> cutscene(Console& console, const takt::Controls& input, takt::Audio& audio) {
  co_await takt::all(takt::tween(console.robot, 60, 1.5s),
                     takt::tween(console.owl, 30, 2s, takt::ease::out_back));
  co_await say(console, "Hoo. There you are, little robot.", input, audio);
  co_await say(console, "Moths and snails are after my garden.", input, audio);

  const TextBox question{.text = "Which seeds will you shoot?", .options = {"Quick ones", "Big ones"}};
  const std::size_t answer = co_await takt::unskippable(ask(console, question, input, audio));
  console.big_seeds = answer == 1;

  co_await say(console, "A tip. Play two notes, and they dance.", input, audio);
  co_await takt::tween(console.owl, -12, 1s, takt::ease::in_back);
  console.armed = true;
}

}  // namespace cartridge
