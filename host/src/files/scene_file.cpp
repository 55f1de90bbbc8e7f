#include <algorithm>
#include <map>
#include <string>

#include "files/scene_library.hpp"
#include "files/toml_file.hpp"
#include "platform/utf8_path.hpp"
#include "takt/host/files.hpp"

namespace takt::host {
namespace {

using Access = detail::SceneListAccess;

class SceneFileReader {
 public:
  SceneFileReader(const std::filesystem::path& file, const SceneList& built_in)
      : file_(file), folder_(file.parent_path()), built_in_(built_in) {
    for (const auto& entry : file_.root())
      file_.at(entry.first, [&] { read_list(entry.first.str(), entry.second); });
    if (Access::all(scenes).empty())
      throw Error{file.string() + ":1: No scene is listed. Start with [[scene]]."};

    for (const detail::NamedScene& scene : Access::all(built_in)) {
      const auto same = [&](const detail::NamedScene& listed) {
        return detail::same_name(listed.name, scene.name);
      };
      if (std::ranges::none_of(Access::all(scenes), same)) Access::add(scenes, scene);
    }
  }

  SceneList scenes;

 private:
  void read_list(std::string_view key, const toml::node& list) {
    if (!detail::same_name(key, "scene") || !list.is_array_of_tables())
      throw Error{"Expected [[scene]], not " + detail::in_quotes(key) + "."};
    // TOML keeps [[scene]] and [[Scene]] apart, so their order is lost.
    if (!Access::all(scenes).empty()) throw Error{"Write every [[scene]] in the same letter case."};
    for (const toml::node& entry : *list.as_array()) file_.at(entry, [&] { read_scene(*entry.as_table()); });
  }

  void read_scene(const toml::table& table) {
    const toml::node* name = nullptr;
    const SceneList* source = &built_in_;
    for (const auto& entry : table) {
      file_.at(entry.first, [&] {
        if (detail::same_name(entry.first.str(), "name") && !name) {
          name = &entry.second;
        } else if (detail::same_name(entry.first.str(), "library") && source == &built_in_) {
          source = &library(text_of(entry.second, "a path"));
        } else {
          throw Error{"A scene has one name and at most one library, so " +
                      detail::in_quotes(entry.first.str()) + " is out of place."};
        }
      });
    }
    if (!name) throw Error{R"(This scene has no name. Add name = "...".)"};
    file_.at(*name, [&] {
      const detail::NamedScene& scene = Access::find(*source, text_of(*name, "a name"));
      for (const detail::NamedScene& own : Access::all(built_in_)) {
        detail::check_same_game(scene, own);
        if (scene.library && scene.recipe == own.recipe)
          throw Error{"The game's own code overrides this scene's. Link the game without -rdynamic."};
      }
      Access::add(scenes, scene);
    });
  }

  const SceneList& library(const std::string& path) {
    const std::filesystem::path file = (folder_ / utf8_path(path)).lexically_normal();
    if (!libraries_.contains(file)) libraries_.emplace(file, load_scene_library(file));
    return libraries_.at(file);
  }

  TomlFile file_;
  std::filesystem::path folder_;
  const SceneList& built_in_;
  std::map<std::filesystem::path, SceneList> libraries_;
};

}  // namespace

SceneList load_scenes(const std::filesystem::path& file, const SceneList& built_in) {
  return SceneFileReader{file, built_in}.scenes;
}

}  // namespace takt::host
