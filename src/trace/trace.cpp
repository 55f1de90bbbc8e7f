#include "takt/trace.hpp"

#include <cerrno>
#include <chrono>
#include <fstream>
#include <iomanip>
#include <locale>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <system_error>
#include <thread>
#include "takt/log.hpp"

#include "takt/observer.hpp"

namespace takt {

// Events reach the file in batches, each followed by the end of the JSON, which the next one overwrites. So
// the file can be read however the process ends.
class Trace::File {
 public:
  explicit File(const std::filesystem::path& path) : name_(path.string()), file_(path, std::ios::binary) {
    out_.imbue(std::locale::classic());
    out_ << std::fixed << std::setprecision(3)
         << R"({"traceEvents":[{"ph":"M","pid":1,"name":"process_name","args":{"name":"Takt"}})";
    write_batch();
    check();
  }

  void begin(std::string_view category, std::string_view name, std::string_view key, std::uint64_t number) {
    const std::string quoted =
        nlohmann::json(name).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    const std::scoped_lock lock{mutex_};
    event('B') << R"(,"cat":")" << category << R"(","name":)" << quoted;
    if (!key.empty()) out_ << R"(,"args":{")" << key << "\":" << number << '}';
    out_ << '}';
  }

  void end(bool of_frame = false) {
    const std::scoped_lock lock{mutex_};
    event('E') << '}';
    if (of_frame || out_.tellp() > largest_batch) write_batch();
  }

  void close() {
    write_batch(true);
    check();
  }

 private:
  static constexpr std::streamoff largest_batch = 1 << 20;

  void write_batch(bool last = false) {
    constexpr std::string_view ending = "\n]}\n";
    if (last || can_seek_) out_ << ending;
    // One write, so that no signal falls between the events and their ending.
    file_ << out_.view() << std::flush;
    if (!file_ && cause_ == 0) cause_ = errno;
    if (!last && can_seek_) file_.seekp(-std::ssize(ending), std::ios::cur);
    out_.str({});
  }

  std::ostream& event(char phase) {
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start_;
    const std::size_t thread =
        threads_.try_emplace(std::this_thread::get_id(), threads_.size() + 1).first->second;
    return out_ << ",\n"
                << R"({"ph":")" << phase << R"(","pid":1,"tid":)" << thread << R"(,"ts":)" << time.count();
  }

  void check() const {
    if (!file_) throw Error{name_ + ": cannot be written: " + std::generic_category().message(cause_) + "."};
  }

  std::string name_;
  std::ofstream file_;
  bool can_seek_ = file_.tellp() == 0;  // a pipe gets the ending only once
  std::ostringstream out_;
  int cause_ = 0;  // of the first failure, which an observer must not throw
  std::mutex mutex_;
  std::map<std::thread::id, std::size_t> threads_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

class Trace::Tracer final : Observer {
 public:
  Tracer(World& world, File& file) : Observer(world), file_(file) {}

 private:
  void begin_frame(std::int64_t frame) override {
    file_.begin("frame", "frame", "frame", static_cast<std::uint64_t>(frame));
  }
  void begin_turn(TaskView task) override { file_.begin("task", task.name(), "id", task.id()); }
  void begin_span(std::string_view name) override { file_.begin("parallel", name, {}, 0); }
  void end_frame() override { file_.end(true); }
  void end_turn() override { file_.end(); }
  void end_span() override { file_.end(); }

  File& file_;
};

Trace::Trace(const std::filesystem::path& file) : file_(std::make_unique<File>(file)) {}

Trace::~Trace() {
  try {
    finish();
  } catch (const Error& error) {
    detail::log_error(std::string{"takt: "} + error.what());
  }
}

void Trace::follow(World& world) {
  if (!file_) throw Error{"This Trace is finished. Make another to record more."};
  tracer_ = std::make_unique<Tracer>(world, *file_);
}

void Trace::finish() {
  tracer_.reset();
  if (const std::unique_ptr<File> file = std::move(file_)) file->close();
}

}  // namespace takt
