#include "text/shaping.hpp"

#include <gmock/gmock.h>

#include "graphics/images.hpp"
#include "support/scratch_file.hpp"

namespace shaping_test {

using takt::host::Font;
using takt::host::ShapedLine;

struct Shaping : testing::Test {
  ShapedLine shape(std::string_view line) {
    return takt::host::shape(line, takt::host::starts_right_to_left(line),
                             std::array{&usual, &japanese, &hindi, &emoji}, 18);
  }

  std::vector<unsigned> glyphs_of(std::string_view line) {
    std::vector<unsigned> numbers;
    for (const takt::host::Glyph& glyph : shape(line).glyphs) numbers.push_back(glyph.number);
    return numbers;
  }

  Font usual{TAKT_FONT};
  Font japanese{"/usr/share/fonts/opentype/ipafont-gothic/ipag.ttf"};
  Font hindi{"/usr/share/fonts/truetype/lohit-devanagari/Lohit-Devanagari.ttf"};
  Font emoji{"/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf"};
};

TEST_F(Shaping, HebrewRunsLeftwardsAroundItsNumbersAndMirrorsItsBrackets) {
  std::vector<unsigned> expected;
  for (const char* letter : {"(", "1", "2", ")", " ", "ב", "א"}) expected.push_back(glyphs_of(letter).at(0));
  const ShapedLine line = shape("אב (12)");
  EXPECT_EQ(glyphs_of("אב (12)"), expected);
  EXPECT_EQ(line.letters.at(0).from, line.width);
  EXPECT_LT(line.letters.at(0).to, line.width);
}

TEST_F(Shaping, ArabicJoinsAndAHindiVowelMovesBeforeItsConsonant) {
  EXPECT_EQ(glyphs_of("ببب"),
            (std::vector{glyphs_of("\uFE90").at(0), glyphs_of("\uFE92").at(0), glyphs_of("\uFE91").at(0)}));
  EXPECT_EQ(glyphs_of("कि").at(1), glyphs_of("क").at(0));
}

TEST_F(Shaping, ALetterComesFromTheFirstFontThatHasItAndAnEmojiIsInColourAtItsSize) {
  const ShapedLine line = shape("a日😀👩\u200D🚀\xff");
  ASSERT_EQ(line.glyphs.size(), 5);
  EXPECT_EQ(line.glyphs[0].font, &usual);
  EXPECT_EQ(line.glyphs[1].font, &japanese);
  ASSERT_EQ(line.glyphs[2].font, &emoji);
  const Font::Image face = emoji.render(line.glyphs[2].number);
  EXPECT_TRUE(face.in_colour);
  EXPECT_NEAR(face.surface->h, 18, 3);
  EXPECT_NEAR(line.glyphs[3].pen.x - line.glyphs[2].pen.x, face.surface->w, 1);
}

TEST(BitmapFont, IsEnlargedWithoutBlurring) {
  const ScratchFile file{
      "STARTFONT 2.1\nFONT dot\nSIZE 2 72 72\nFONTBOUNDINGBOX 2 2 0 0\nSTARTPROPERTIES 5\nPIXEL_SIZE "
      "2\nFONT_ASCENT 2\n"
      "FONT_DESCENT 0\nCHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\nENDPROPERTIES\nCHARS "
      "1\nSTARTCHAR a\nENCODING 97\n"
      "SWIDTH 1000 0\nDWIDTH 3 0\nBBX 2 2 0 0\nBITMAP\n80\n40\nENDCHAR\nENDFONT\n"};
  Font font{file.path};
  const ShapedLine line = takt::host::shape("aa", false, std::array{&font}, 6);
  EXPECT_EQ(line.width, 18);
  const Font::Image image = font.render(line.glyphs.at(0).number);
  EXPECT_EQ(std::ranges::count(takt::host::pixels_of(*image.surface), takt::Color{}), 18);
}

}  // namespace shaping_test
