// Implements sync_with_stdio(false) as libstdc++ does and libc++ does not: cin and cout get their
// own buffers. That makes them fast, and reorders the output of a program that also uses printf.
#include <iostream>
#include <unistd.h>

namespace {
class UnsynchronisedBuffer : public std::streambuf {
  char input[8191], output[8191];  // The sizes that g++ uses.

  int underflow() override {
    ssize_t size = read(0, input, sizeof input);
    if (size <= 0) return EOF;
    setg(input, input, input + size);
    return traits_type::to_int_type(*input);
  }

  int overflow(int byte) override {
    sync();
    return byte == EOF ? 0 : sputc(byte);
  }

  int sync() override {
    if (pptr() > pbase()) write(1, pbase(), pptr() - pbase());
    setp(output, output + sizeof output);
    return 0;
  }
};
}  // namespace

bool std::ios_base::sync_with_stdio(bool should_sync) {
  // Never destroyed, because the library flushes cout after all static destructors have run.
  static UnsynchronisedBuffer *buffer;
  bool was_synchronised = !buffer;
  if (!should_sync && was_synchronised) {
    buffer = new UnsynchronisedBuffer;
    cin.rdbuf(buffer);
    cout.rdbuf(buffer);
  }
  return was_synchronised;
}
