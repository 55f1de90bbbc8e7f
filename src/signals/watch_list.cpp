#include "signals/watch_list.hpp"

#include <algorithm>

#include "base/invariant.hpp"
#include "takt/detail/tasks/promise.hpp"
#include "tasks/runtime.hpp"
#include "tasks/turn.hpp"

namespace takt::detail {

void WatchList::add(const void* owner, std::string_view name, const void* subject, Owned<> source,
                    Reader reader) {
  WatchEntry& watch = add_to(watches_, owner, name, subject, std::move(source));
  watch.reader = reader;
  revision_ = watch.id;
}

void WatchList::add_condition(const void* owner, std::string_view name, Condition& condition,
                              Owned<> source) {
  add_to(conditions_, owner, name, nullptr, std::move(source)).condition = &condition;
}

WatchEntry& WatchList::add_to(Watches& list, const void* owner, std::string_view name, const void* subject,
                              Owned<> source) {
  // Built aside and then spliced in, so that running out of memory leaves nothing half made.
  const std::uint64_t id = serials_.next_serial();
  Watches watch{watches_.get_allocator()};
  watch.push_back({decltype(WatchEntry::name){name, watches_.get_allocator()},
                   std::move(source),
                   {},
                   subject,
                   owner,
                   id});
  Ties ties{ties_.get_allocator()};
  for (const void* address : {subject, owner}) ties.emplace(tie(address, id), watch.begin());
  list.splice(list.end(), watch);
  ties_.merge(ties);
  count_ties(list.back(), +1);
  return list.back();
}

void WatchList::count_ties(const WatchEntry& watch, int change) noexcept {
  for (const void* address : {watch.subject, watch.owner})
    if (address) ties_near_[cell_of(reinterpret_cast<std::uintptr_t>(address))] += change;
}

const WatchEntry* WatchList::find(const void* subject) const noexcept {
  const Tie first = tie(subject, 0);
  for (auto each = ties_.lower_bound(first); each != ties_.end() && each->first.first == first.first; ++each)
    if (each->second->subject == subject) return &*each->second;
  return nullptr;
}

void WatchList::end_tied(const void* begin, std::size_t size) noexcept {
  const Tie first = tie(begin, 0);
  for (;;) {
    const auto found = ties_.lower_bound(first);
    if (found == ties_.end() || found->first.first - first.first >= size) return;
    remove(found->second);
  }
}

void WatchList::end_made(std::uint64_t after, std::uint64_t until) noexcept {
  const auto made = [&](const WatchEntry& watch) { return watch.id > after && watch.id < until; };
  for (Watches* list : {&watches_, &conditions_})
    for (auto found = list->begin(); (found = std::ranges::find_if(*list, made)) != list->end();)
      remove(found);
}

void WatchList::remove(Watches::iterator watch) noexcept {
  for (const void* address : {watch->subject, watch->owner}) ties_.erase(tie(address, watch->id));
  count_ties(*watch, -1);
  const Owned<> source = std::move(watch->source);  // freeing it comes back here, so it goes last
  if (!watch->condition) revision_ = serials_.next_serial();
  (watch->condition ? conditions_ : watches_).erase(watch);
}

void WatchList::validate() const {
  std::size_t tied = 0;
  for (const Watches* list : {&watches_, &conditions_}) {
    for (const WatchEntry& watch : *list) {
      for (const void* address : {watch.subject, watch.owner})
        expect(ties_.contains(tie(address, watch.id)), "a watch is tied to its subject and its owner");
      tied += watch.subject == watch.owner ? 1 : 2;
    }
  }
  expect(tied == ties_.size(), "each tie is a watch's");
}

void add_watch(ScopeNode& scope, const void* owner, std::string_view name, const void* subject,
               Owned<> source, Reader reader) {
  scope.runtime->state->watches.add(owner, name, subject, std::move(source), reader);
}

const void* watch_owner() noexcept {
  const Context& context = *current_context;
  if (context.object) return context.object;
  if (context.task && !context.task->ending) {
    const Line* line = &running_line(context);
    while (!line->top && line->fork) line = line->fork->parent;
    if (line->top) return line->top;
  }
  return &scope_of(context);
}

void end_watches(Runtime& runtime, const void* begin, std::size_t size) noexcept {
  if (runtime.state) runtime.state->watches.end_within(begin, size);
}

}  // namespace takt::detail
