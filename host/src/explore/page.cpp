#include "explore/page.hpp"

#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "app/run.hpp"
#include "takt/detail/base/text.hpp"
#include "takt/detail/saves/files.hpp"

namespace takt::host {
namespace {

constexpr std::string_view page_start = R"(<!doctype html>
<meta charset="utf-8"><meta name="generator" content="Takt's explorer">
<style>
body { font: 16px/1.4 sans-serif; margin: 2em; }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(20em, 1fr)); gap: 1.5em; }
figure { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; }
img { display: block; width: 100%; }
</style>
)";

std::string as_html(std::string_view text) {
  std::string html;
  for (const char letter : text)
    html += std::string_view{"<>&\"'"}.find(letter) == std::string_view::npos
                ? std::string{letter}
                : "&#" + std::to_string(letter) + ';';
  return html;
}

class Page {
 public:
  Page(const Game& game, const std::filesystem::path& folder, const Options& options)
      : game_(game), folder_(folder), options_(options) {
    options_.drains.clear();  // a picture is no reason to grant a trophy
  }

  void add(std::string_view tag, std::string_view text) {
    html.append("<").append(tag).append(">").append(as_html(text)).append("</").append(tag) += ">\n";
  }

  // A fault's picture is that of the frame before.
  void add_figure(const Replay& replay, const std::string& caption, bool ends_in_fault = false) {
    const std::string name = "explored-" + std::to_string(++figures_);
    replay.save(folder_ / (name + ".replay"));
    const std::int64_t frame =
        std::max(replay.inputs.last_frame() - (ends_in_fault ? 1 : 0), replay.inputs.first_frame());
    const Flags flags{.headless = true,
                      .frames = frame,
                      .replay = folder_ / (name + ".replay"),
                      .screenshot = folder_ / (name + ".png")};
    try {
      std::stringbuf unwanted;  // the line with its checksum
      std::streambuf* const output = std::cout.rdbuf(&unwanted);
      const auto speak_again = defer([&] { std::cout.rdbuf(output); });
      Run run{game_, flags, options_, {}};
      static_cast<void>(run.tick());
    } catch (const std::exception& error) {
      detail::log_warning(error.what());
    }
    html += "<figure><img alt='No picture' src='" + name + ".png'>" + as_html(caption) + "\n<a href='" +
            name + ".replay'>Replay to frame " + std::to_string(replay.inputs.last_frame()) +
            "</a></figure>\n";
  }

  std::string html{page_start};

 private:
  const Game& game_;
  const std::filesystem::path& folder_;
  Options options_;
  int figures_ = 0;
};

}  // namespace

void prepare_page(const std::filesystem::path& folder) {
  create_directories(folder);
  const std::filesystem::path index = folder / "index.html";
  if (!is_empty(folder) &&
      !(exists(index) &&
        detail::read_file(index, 16 << 20).starts_with(page_start.substr(0, page_start.find("<style>")))))
    throw Error{folder.string() +
                ": this holds other files than a report. Give --report a folder of its own."};
}

void write_page(const Exploration<Replay>& found, const Game& game, const std::filesystem::path& folder,
                const Options& options) {
  detail::replace_file(folder / "index.html", page_start);
  for (const std::filesystem::path& old :
       std::vector<std::filesystem::path>(std::filesystem::directory_iterator{folder}, {}))
    if (old.filename().string().starts_with("explored-")) remove(old);

  Page page{game, folder, options};
  page.add("title", game.name + ", explored");
  page.add("h1", game.name + ", explored");
  page.add("p", std::to_string(found.search.frames) +
                    " frames were played. Faults: " + std::to_string(found.faults.size()) + ".");
  page.html += "<main>\n";
  for (const Finding<Replay>& fault : found.faults)
    page.add_figure(fault.replay, "Fault: " + fault.message, true);
  if (found.goal) page.add_figure(found.goal->replay, "The goal");
  for (const ExploredPlace<Replay>& place : found.places) {
    std::string caption;
    for (const std::string& scene : place.scenes) caption += (caption.empty() ? "" : " > ") + scene;
    page.add_figure(place.replay, caption + (place.function.empty() ? "" : ", in " + place.function));
  }
  page.html += "</main>\n";
  if (!found.unpassed.empty()) page.add("h2", "Reached, but never passed");
  for (const auto& [function, where] : found.unpassed)
    page.add("p", std::string{where.file_name()} + ':' + std::to_string(where.line()) + " in " + function);
  detail::replace_file(folder / "index.html", page.html);
  std::cout << "The report is " << (folder / "index.html").string() << ".\n";
}

}  // namespace takt::host
