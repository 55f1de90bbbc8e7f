#include "takt/scene_list.hpp"

#include <algorithm>

#include "heap/block.hpp"
#include "takt/detail/base/text.hpp"

namespace takt {

// GCC gives "... tag_of() [with T = Menu]", and Clang "... tag_of() [T = Menu]".
std::string detail::TypeTag::name() const { return text_of_label(label()); }

void detail::check_same_game(const NamedScene& scene, const NamedScene& other) {
  if (!scene.shares || !other.shares || scene.shared_type == other.shared_type) return;
  const auto describe = [](const NamedScene& each) {
    return in_quotes(each.name) + (each.library ? " of " + each.library->filename().string() : "") +
           " shares " + each.shared_type.name() + " (" + std::to_string(each.shared_type.size) + " bytes)";
  };
  fail("The scene " + describe(scene) + ", but " + describe(other) +
       ". Build all scenes of a game with one type of shared state, and restart it.");
}

SceneList& SceneList::add(detail::NamedScene scene) {
  for (const detail::NamedScene& known : scenes_) {
    if (detail::same_name(known.name, scene.name))
      detail::fail("Two scenes are named " + detail::in_quotes(scene.name) + ". Give each its own name.");
    detail::check_same_game(scene, known);
  }
  scenes_.push_back(std::move(scene));
  return *this;
}

const detail::NamedScene& detail::SceneListAccess::find(const SceneList& list, std::string_view name) {
  const auto found =
      std::ranges::find_if(list.scenes_, [&](const NamedScene& each) { return same_name(each.name, name); });
  if (found != list.scenes_.end()) return *found;
  fail("There is no scene " + in_quotes(name) + ". The scenes are " +
       list_names(list.scenes_, [](const NamedScene& each) { return each.name; }) + ".");
}

}  // namespace takt
