#include "engine/support/output.hpp"

#include <cerrno>
#include <ostream>
#include <system_error>

namespace caffeine {
namespace {

/// A stream remembers only that it failed, and `errno` is soon overwritten. So this throws at once.
class CheckedBuffer : public std::streambuf {
 public:
  CheckedBuffer(std::FILE* file, const std::string& what) : file_(file), what_(what) {}

 protected:
  std::streamsize xsputn(const char* text, std::streamsize size) override {
    require(std::fwrite(text, 1, size, file_) == static_cast<size_t>(size));
    return size;
  }

  int overflow(int byte) override {
    require(byte == EOF || std::fputc(byte, file_) != EOF);
    return 0;
  }

  int sync() override {
    require(std::fflush(file_) == 0);
    return 0;
  }

 private:
  void require(bool succeeded) const {
    if (succeeded) return;
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), "cannot write " + what_);
  }

  std::FILE* file_;
  const std::string& what_;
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
