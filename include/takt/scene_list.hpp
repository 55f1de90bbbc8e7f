#pragma once

#include <concepts>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "takt/detail/scenes/scene_base.hpp"

namespace takt {
namespace detail {

struct SceneListAccess;

struct NamedScene {
  std::string name;
  TypeTag shared_type;
  bool shares;  // false for a `Scene<>`, which fits any game
  Owned<> (*make_shared)(Scope& root);
  Recipe (*recipe)(Scope& root);
  TypeTag type;
  std::shared_ptr<const std::filesystem::path> library{};  // where its code lies; keeps that loaded
};

/// Fails unless both have the same type of shared state.
void check_same_game(const NamedScene& scene, const NamedScene& other);

}  // namespace detail

/// Scenes by name. The first one starts the game. A scene that is only pushed by type need not be listed.
class SceneList {
 public:
  /// A name that is taken, in any letter case, is an `Error`. So is a scene whose shared state is of another
  /// type than another scene's.
  template <std::derived_from<detail::SceneBase> S>
  SceneList& add(std::string name) {
    using Shared = typename S::SharedState;
    return add(
        {std::move(name), detail::tag_of<Shared>(), !std::same_as<Shared, std::monostate>,
         [](Scope& root) -> detail::Owned<> { return detail::Box<Shared>::make(detail::node_of(root)); },
         [](Scope& root) { return detail::recipe_for<S>(root); }, detail::tag_of<S>()});
  }

 private:
  friend struct detail::SceneListAccess;
  SceneList& add(detail::NamedScene scene);

  std::vector<detail::NamedScene> scenes_;
};

struct detail::SceneListAccess {
  static const std::vector<NamedScene>& all(const SceneList& list) noexcept { return list.scenes_; }
  static void add(SceneList& list, NamedScene scene) { list.add(std::move(scene)); }
  /// An unknown name is an `Error` that lists the known ones.
  static const NamedScene& find(const SceneList& list, std::string_view name);
};

}  // namespace takt
