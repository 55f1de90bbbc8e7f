#pragma once

#include "takt/detail/scopes/scope_node.hpp"

// Walks over scopes. None recurses, as scopes nest to any depth, and `visit` must not change the tree.

namespace takt::detail {

/// Parents before their children.
template <class Visit>
void for_each_scope_downwards(ScopeNode& root, Visit visit) {
  for (ScopeNode* scope = &root;;) {
    visit(*scope);
    if (!scope->children.empty()) {
      scope = scope->children.front();
      continue;
    }
    while (scope != &root && !List<ScopeNode>::next(*scope)) scope = scope->parent;
    if (scope == &root) return;
    scope = List<ScopeNode>::next(*scope);
  }
}

/// Children, newest first, before their parents.
template <class Visit>
void for_each_scope_upwards(ScopeNode& root, Visit visit) {
  for (ScopeNode* scope = &root;; scope = List<ScopeNode>::next(*scope)) {
    while (!scope->children.empty()) scope = scope->children.front();
    for (;; scope = scope->parent) {
      visit(*scope);
      if (scope == &root) return;
      if (List<ScopeNode>::next(*scope)) break;
    }
  }
}

}  // namespace takt::detail
