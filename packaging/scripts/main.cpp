// A page of text in six scripts, for ../check. It prints what is typed into its field.
#include <iostream>
#include <string>
#include <takt/host.hpp>

namespace {

struct Typed {
  takt::Outbox<const char*> lines;
};

struct Page : takt::Scene<Typed> {
  takt::Task<> run() override {
    for (;; co_await takt::wait_frames(2)) {
      name.clear();
      if (co_await input().seat(0).edit_text(name, 20)) shared().lines.emit(name.c_str());
    }
  }

  void draw(takt::Canvas& canvas) const override {
    canvas.fill(takt::rgb(0x203040));
    // clang-format off: it miscounts these letters
    canvas.text(
        "Zoë’s office, Việt Nam 😀 👩‍🚀 🇳🇴\nΚαλημέρα · Здравствуй, мир\nשלום (12) "
        "עולם, "
        "Takt!\n"
        "مَرْحَبًا بالعالم ١٢٣\nनमस्ते दुनिया, किताब क्षत्रिय\n灯台の火が消えている。船はまだ海の上だ。急いで登ろう。",
        {30, 20}, {.size = 40, .wrap = 780});
    // clang-format on
    canvas.text(name, {30, 440},
                {.size = 40, .color = takt::rgb(0xffc94d), .cursor = input().seat(0).text_cursor()});
  }

  std::string name;
};

}  // namespace

int main(int argc, char** argv) {
  takt::Game game{.name = "scripts",
                  .fallback_fonts = {"ipag.ttf", "Lohit-Devanagari.ttf", "NotoColorEmoji.ttf"}};
  game.scenes.add<Page>("page");
  takt::host::Options options;
  options.drains.emplace_back(&Typed::lines, [](const char* line) { std::cout << line << std::endl; });
  return takt::host::run(game, argc, argv, options);
}
