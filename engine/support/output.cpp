#include "engine/support/output.hpp"

#include <unistd.h>

#include <cerrno>
#include <ostream>
#include <system_error>

#include "engine/support/quoting.hpp"

namespace caffeine {
namespace {

/// A stream remembers only that it failed, and `errno` is soon overwritten. So this throws at once.
class CheckedBuffer : public std::streambuf {
 public:
  CheckedBuffer(std::FILE* file, const std::string& what) : file_(file), what_(what) {}

 protected:
  std::streamsize xsputn(const char* text, std::streamsize size) override {
    const std::string_view bytes(text, size);
    is_terminal_ ? put(with_controls_escaped(bytes)) : put(bytes);
    return size;
  }

  int overflow(int byte) override {
    if (const char letter = static_cast<char>(byte); byte != EOF) xsputn(&letter, 1);
    return 0;
  }

  int sync() override {
    require(std::fflush(file_) == 0);
    return 0;
  }

 private:
  void put(std::string_view bytes) const {
    require(std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size());
  }

  void require(bool succeeded) const {
    if (succeeded) return;
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), "cannot write " + what_);
  }

  std::FILE* file_;
  const std::string& what_;
  bool is_terminal_ = isatty(fileno(file_)) != 0;
};

}  // namespace

void write_to(std::FILE* file, const std::string& what,
              const std::function<void(std::ostream&)>& write) {
  CheckedBuffer buffer(file, what);
  std::ostream stream(&buffer);
  stream.exceptions(std::ios::badbit);  // Or it would swallow what the buffer throws.
  write(stream);
  stream.flush();
}

}  // namespace caffeine
