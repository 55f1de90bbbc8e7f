#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace takt::detail {

/// A file whose head can grow while its body is appended to: VCD wants every variable declared before the
/// first value. Blanks pad the head, and when they run out the body moves to make room for twice as many.
class VcdFile {
 public:
  explicit VcdFile(const std::filesystem::path& file);

  void set_head(std::string head);
  void append(std::string_view text);

  [[nodiscard]] bool broken() const noexcept { return !stream_; }

 private:
  void move_body(std::streamoff distance);
  void flush();

  std::string name_;
  std::fstream stream_;
  std::streamoff body_ = 0;
  std::streamoff end_ = 0;
};

}  // namespace takt::detail
