// Reads a level's file.
#include "tower/level.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <utility>

#include "takt/error.hpp"
#include "takt/utf8.hpp"

namespace tower {
namespace {

constexpr std::string_view map_letters = ".#=^-|@dklsfe*+wbvgm";
constexpr std::array<std::string_view, 3> speakers{"keeper", "pip", "moth"};
constexpr std::size_t longest_speech = 120;  // which fills the box
constexpr std::size_t largest_file = 65'536;

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lowered(std::string_view text) {
  std::string result{text};
  for (char& letter : result)
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  return result;
}

class LevelReader {
 public:
  explicit LevelReader(std::string file) : file_(std::move(file)) {}

  Level read(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    while (!text.empty()) {
      const std::size_t end = std::min(text.find('\n'), text.size());
      ++line_;
      if (!takt::is_utf8_text(text.substr(0, end))) fail("This file is not UTF-8. Save it as UTF-8 text.");
      read_line(trimmed(text.substr(0, end)));
      text.remove_prefix(std::min(end + 1, text.size()));
    }
    if (level_.name.empty()) fail("The level has no name. Add a line such as 'name: The Cellar'.");
    if (!has_start_) fail("The map has no start. Add an '@'.");
    if (!has_goal_) fail("The map has no goal. Add a door 'd' or the moth 'm'.");
    return level_;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw takt::Error{file_ + ":" + std::to_string(std::max(line_, 1)) + ": " + cause};
  }

  void read_line(std::string_view line) {
    if (line.empty()) return;
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) return read_row(lowered(line));

    const std::string label = lowered(trimmed(line.substr(0, colon)));
    const std::string words{trimmed(line.substr(colon + 1))};
    if (words.empty()) fail("Nothing follows the colon.");
    if (label == "name") {
      level_.name = words;
    } else if (const auto place = std::ranges::find(speakers, label) - speakers.begin();
               place < std::ssize(speakers)) {
      if (words.size() > longest_speech) fail("A speech may have at most 120 bytes. Make two of it.");
      level_.dialogue.push_back({static_cast<Speaker>(place), words});
    } else {
      fail("'" + label + "' is unknown. Before a colon, write name, keeper, pip or moth.");
    }
  }

  void read_row(const std::string& row) {
    if (const std::size_t odd = row.find_first_not_of(map_letters); odd != std::string::npos)
      fail("Column " + std::to_string(odd + 1) + " is no tile. The tiles are " + std::string{map_letters});
    if (!level_.rows.empty() && row.size() != level_.rows.front().size())
      fail("This row has " + std::to_string(row.size()) + " tiles, and the first has " +
           std::to_string(level_.width()) + ". Fill up with dots.");
    level_.rows.push_back(row);
    for (int column = 0; column < level_.width(); ++column) read_tile(column, level_.height() - 1);
  }

  void read_tile(int column, int row) {
    const Kind kind = level_.at(column, row);
    if (kind == Kind::start) {
      if (std::exchange(has_start_, true)) fail("This is a second start. Keep one '@'.");
      level_.start = middle_of(column, row);
    } else if (kind == Kind::door || kind == Kind::moth) {
      if (std::exchange(has_goal_, true)) fail("This is a second goal. Keep one 'd' or 'm'.");
      level_.goal = middle_of(column, row);
    } else if (kind == Kind::ferry && level_.at(column + 1, row) != Kind::rail) {
      fail("A ferry needs a rail on its right, as in 'f---'.");
    } else if (kind == Kind::elevator && level_.at(column, row - 1) != Kind::chain) {
      fail("An elevator needs a chain '|' above it.");
    }
  }

  std::string file_;
  Level level_;
  int line_ = 0;
  bool has_start_ = false;
  bool has_goal_ = false;
};

}  // namespace

int cell_of(float coordinate) { return static_cast<int>(std::floor(coordinate / tile)); }

Vec2 middle_of(int column, int row) {
  return Vec2{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F} * tile;
}

Rect Level::area() const {
  return {0, 0, static_cast<float>(width()) * tile, static_cast<float>(height()) * tile};
}

Kind Level::at(int column, int row) const {
  if (column < 0 || column >= width()) return Kind::stone;
  if (row < 0 || row >= height()) return Kind::air;
  return static_cast<Kind>(rows[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)]);
}

Kind Level::at(Vec2 point) const { return at(cell_of(point.x), cell_of(point.y)); }

Level parse_level(std::string_view text, const std::string& file) { return LevelReader{file}.read(text); }

takt::Constant<Level> load_level(const std::filesystem::path& file) {
  std::ifstream stream{file, std::ios::binary};
  std::string text(largest_file + 1, '\0');
  stream.read(text.data(), std::ssize(text));
  if (!stream.is_open() || stream.bad()) throw takt::Error{file.string() + ": The level cannot be read."};
  if (!stream.eof()) throw takt::Error{file.string() + ": A level may have at most 64 KiB."};
  text.resize(static_cast<std::size_t>(stream.gcount()));

  // The digest is of what was read, so that line ends and spacing do not make it another level.
  Level level = parse_level(text, file.string());
  takt::Digest digest;
  digest.add(level.name, level.rows);
  for (const Speech& speech : level.dialogue) digest.add(speech.speaker, speech.words);
  return takt::ConstantSource<Level>{file.stem().string(), digest, [&] { return level; }}.load();
}

}  // namespace tower
