#include "guard/rehearsal.hpp"

#if defined(__linux__) && defined(__LP64__)

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "heap/escapes.hpp"
#include "heap/routing.hpp"
#include "scopes/scope_tree.hpp"
#include "takt/scope.hpp"

namespace takt::detail {
namespace {

// The copy has no other files than these. Their numbers are fresh, so no destructor takes one for its log.
int report_file = -1;
int peek_out = -1;
int peek_in = -1;

[[noreturn]] void tell_parent(const std::string& text) noexcept {
  _exit(::write(report_file, text.data(), text.size()) < 0 ? 1 : 0);
}

// Through a pipe, where a bad address is an error and not a crash.
template <class T>
std::optional<T> peek(std::uintptr_t address) noexcept {
  T value{};
  const long copied = syscall(SYS_write, peek_in, address, sizeof value);
  if (copied > 0 && ::read(peek_out, &value, sizeof value) == sizeof value) return value;
  return std::nullopt;
}

/// The start of a `shared_ptr`'s control block, in libstdc++ and libc++.
struct Counts {
  std::uintptr_t table;
  std::array<std::int32_t, 4> numbers;
};

bool is_shared_count(const Counts& counts) noexcept {
  const auto type = peek<std::uintptr_t>(counts.table - sizeof counts.table);
  const auto name = type ? peek<std::uintptr_t>(*type + sizeof *type) : std::nullopt;
  const auto text = name ? peek<std::array<char, 24>>(*name) : std::nullopt;
  const std::string_view view = text ? std::string_view{text->data(), text->size()} : "";
  return view.find("_Sp_counted") != std::string_view::npos ||
         view.find("__shared_ptr_") != std::string_view::npos;
}

std::map<std::uintptr_t, Counts> outside_counts(Runtime& runtime) {
  std::map<std::uintptr_t, Counts> found;
  for_each_live_word(runtime, [&](std::uintptr_t word) {
    if (word > 65'536 && word % 16 == 0 && word < UINTPTR_MAX >> (sizeof word == 8 ? 16U : 0U) &&
        !runtime.source.covers(word))
      found[word];
  });
  for (auto& [address, counts] : found) counts = peek<Counts>(address).value_or(Counts{});
  std::erase_if(found,
                [](const auto& each) { return each.second.table == 0 || !is_shared_count(each.second); });
  return found;
}

bool report_ordinary_free(Context& context, void* /*block*/) noexcept {
  HeapBlock signature{};
  sign(signature, context);
  tell_parent("something in the world owns memory from outside it. When a copy of the world was destroyed, " +
              taker_of(*context.runtime, signature) + " freed that. " + cure_for_ordinary_memory);
}

// A destructor may write a log or a save, and must not do so twice.
void cut_off(int report) noexcept {
  for (const int crash : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGALRM}) std::signal(crash, SIG_DFL);
  alarm(10);  // it may wait for a lock that another thread had
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) _exit(1);
  std::tie(report_file, peek_out, peek_in) = std::tuple{report, ends[0], ends[1]};
  const int last = std::max({report_file, peek_out, peek_in});
  for (int file = 0; file < last; ++file)
    if (file != report_file && file != peek_out && file != peek_in) ::close(file);
  closefrom(last + 1);
  const rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);

  // Every call to the system fails, but for those that memory and a sanitizer need.
  std::vector<sock_filter> filter{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  for (const long call : {SYS_read, SYS_write, SYS_close, SYS_pipe2, SYS_mmap, SYS_munmap, SYS_mprotect,
                          SYS_mremap, SYS_madvise, SYS_brk, SYS_futex, SYS_sigaltstack, SYS_rt_sigprocmask,
                          SYS_getpid, SYS_gettid, SYS_exit_group}) {
    filter.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, static_cast<std::uint32_t>(call), 0, 1));
    filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  }
  filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM));
  const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0)
    _exit(1);
}

[[noreturn]] void end_world(Runtime& runtime) {
  const auto shared = outside_counts(runtime);
  set_free_watcher(report_ordinary_free);
  std::destroy_at(&scope_at(*runtime.root));
  runtime.heap.collect();

  const HeapBlock* oldest = nullptr;
  for_each_block(runtime.arena, runtime.state->heap, [&](const HeapBlock& block) {
    if (block.kind != HeapBlock::Kind::freed) oldest = &block;
  });
  if (oldest) tell_parent(describe_escape(runtime, *oldest));
  for (const auto& [address, before] : shared) {
    if (peek<Counts>(address).value_or(before).numbers[0] >= before.numbers[0]) continue;
    tell_parent(
        "the world holds a shared_ptr that was made outside it, and that count does not rewind. Keep the "
        "shared_ptr outside and give the world a plain pointer, or use a takt::Constant.");
  }
  _exit(0);
}

}  // namespace

std::string rehearse_end(Runtime& runtime) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return {};
  const pid_t copy = fork();
  if (copy == 0) {
    cut_off(ends[1]);
    end_world(runtime);
  }
  ::close(ends[1]);
  std::array<char, 4096> text{};  // a pipe passes as much in one piece
  ssize_t size = 0;
  while ((size = ::read(ends[0], text.data(), text.size())) < 0 && errno == EINTR) {
  }
  ::close(ends[0]);
  while (copy > 0 && waitpid(copy, nullptr, 0) < 0 && errno == EINTR) {
  }
  return {text.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
}

}  // namespace takt::detail

#else

std::string takt::detail::rehearse_end(Runtime& /*runtime*/) { return {}; }

#endif
