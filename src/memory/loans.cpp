#include "memory/loans.hpp"

#include "takt/detail/tasks/running.hpp"

namespace takt::detail {

Loan& Loans::open(Runtime& world) {
  Loan* loan = spare_.pop();
  if (loan) {
    std::destroy_at(loan);
    std::construct_at(loan);
  } else {
    const Bookkeeping bookkeeping;
    loan = new Loan;
  }
  loan->world = &world;
  open_.push(*loan);
  return *loan;
}

void Loans::take_over(Loan& loan, Runtime& world) noexcept {
  loan.world = &world;
  note_change(loan);
  open_.push(loan);
}

void Loans::close(Loan& loan) noexcept {
  spare_.push(loan);
  if (open_.empty()) const std::shared_ptr<Runtime> last = std::move(runtime_);
}

bool Loans::lent_since(std::uint64_t snapshot) const noexcept {
  for (const Loan& loan : open_)
    if (!loan.bare && loan.may_hold_blocks() && loan.changed_at >= snapshot) return true;
  return false;
}

}  // namespace takt::detail
