#include "takt/detail/memory/source.hpp"

#include <limits>

#include "memory/loans.hpp"
#include "takt/detail/tasks/promise.hpp"
#include "takt/detail/tasks/running.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {
namespace {

Loan* loan_of(Source* source) noexcept { return source->is_loan() ? static_cast<Loan*>(source) : nullptr; }

// While parallel systems run, nothing may be allocated, so there is nothing to account for.
bool keeps_accounts(const Runtime* world) noexcept { return !world || !world->frozen; }

void note_take_over(Source* source) noexcept {
  Loan* loan = loan_of(source);
  if (!loan) return;
  loan->took_over = true;
  loan->world->loans.note_change(*loan);
}

Source* count_if_stray(Loan& loan, Runtime* host) noexcept {
  if (host) {
    ++loan.strays;
    host->loans.count_stray(+1);
  }
  return &loan;
}

// The source for a container that has no memory yet, and lies in `host` or, if that is null, in no arena.
Source* fresh_source(Runtime* world, Runtime* host) {
  if (host && (!world || world == host)) return &host->source;
  if (!keeps_accounts(world)) return &world->source;
  if (world) return count_if_stray(world->loans.open(*world), host);
  const Bookkeeping bookkeeping;
  return new Loan;
}

}  // namespace

SourceRef::SourceRef() : source_(nullptr) {
  Runtime* host = host_of(place());
  source_ = host ? &host->source : fresh_source(logic_runtime(), nullptr);
}

SourceRef::SourceRef(Runtime& world) : source_(fresh_source(&world, host_of(place()))) {
  if (Loan* loan = loan_of(source_)) loan->bare = true;
}

Source* SourceRef::copy_to(std::uintptr_t place) const noexcept {
  Runtime* host = host_of(place);
  Loan* loan = loan_of(source_);
  if (!loan || loan->bare) return fresh_source(source_->world, host);

  if (host && !loan->world && loan->may_hold_blocks() && !loan->nested) {
    loan->heap.hand_over(host->held);
    host->loans.take_over(*loan, *host);
  }
  if (host && (loan->world ? loan->world == host : !loan->may_hold_blocks())) return &host->source;
  ++loan->users;
  return count_if_stray(*loan, host);
}

Source* SourceRef::move_to(std::uintptr_t place) noexcept {
  Runtime* const world = source_->world;
  const Loan* loan = loan_of(source_);
  // One block moves as a whole. Of several, a container may keep some, as a deque does.
  const bool left_empty = loan && !loan->bare && loan->users == 1 && loan->blocks <= 1 && !loan->took_over &&
                          keeps_accounts(world);

  Source* moved = copy_to(place);
  if (!loan) note_take_over(moved);
  if (left_empty) replace(fresh_source(world, host_of(this->place())));
  return moved;
}

// Containers assign their allocators only where the memory comes along, as in a swap.
SourceRef& SourceRef::operator=(const SourceRef& other) noexcept {
  if (this == &other || source_ == other.source_) return *this;
  replace(other.copy_to(place()));
  if (!other.source_->is_loan()) note_take_over(source_);
  return *this;
}

SourceRef& SourceRef::operator=(SourceRef&& other) noexcept {
  if (source_ != other.source_) replace(other.move_to(place()));
  return *this;
}

void SourceRef::replace(Source* next) noexcept {
  if (source_->is_loan()) let_go();
  source_ = next;
}

void SourceRef::let_go() const noexcept {
  auto& loan = static_cast<Loan&>(*source_);
  if (Runtime* host = loan.strays > 0 ? host_of(place()) : nullptr) {
    --loan.strays;
    host->loans.count_stray(-1);
  }
  if (--loan.users > 0) return;
  if (loan.world) return loan.world->loans.close(loan);
  delete &loan;
}

bool SourceRef::shares_world(const SourceRef& other) const noexcept {
  Runtime* world = source_->world;
  if (!world || world != other.source_->world) return false;
  if (keeps_accounts(world))
    for (Source* source : {source_, other.source_}) note_take_over(source);
  return true;
}

void SourceRef::note_nested_in_loan() const noexcept {
  auto& loan = static_cast<Loan&>(*source_);
  loan.nested = true;
  if (loan.world) loan.world->loans.note_change(loan);
}

void* SourceRef::allocate(std::size_t count, std::size_t size, std::size_t alignment, bool plain) const {
  constexpr auto most = std::numeric_limits<std::size_t>::max();
  const std::size_t bytes = count > most / size ? most : count * size;
  Runtime* world = source_->world;
  Loan* loan = loan_of(source_);
  if (world) {
    if (!world->state) fail("This container's world is gone. Copy what must outlive it, before it goes.");
    check_writable(*world, "Growing or copying a Takt container");
  }

  void* items = world ? world->arena.allocate(bytes, alignment) : loan->heap.allocate(bytes, alignment);
  if (loan) {
    ++loan->blocks;
    loan->nested = loan->nested || !plain;
    if (world) world->loans.note_change(*loan);
  }
  return items;
}

void SourceRef::deallocate(void* items, std::size_t bytes, std::size_t alignment) const noexcept {
  if (Loan* loan = loan_of(source_); loan && loan->blocks > 0) --loan->blocks;
  Runtime* world = source_->world;
  if (world && world->arena.contains(items)) {
    if (world->state) detail::deallocate(*world, items, bytes, alignment);
    return;
  }
  if (world) end_watches(*world, items, bytes);
  HeapBlocks::deallocate(items, world ? &world->held : nullptr);
}

}  // namespace takt::detail
