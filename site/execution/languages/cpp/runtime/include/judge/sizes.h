// Support for programs whose sizes have been widened to 64 bits.
#pragma once
#include <string>
#include <string_view>

// puzzlepad/languages/clang/widening.py writes `v.size()->*__wide()`, which gives a size the 64 bits
// that it has on a judge. Any other value passes through.
struct __wide {};
template <class T> constexpr decltype(auto) operator->*(T &&value, __wide) {
  if constexpr (__is_same(__remove_cvref(T), size_t)) return (unsigned long long)(long)value;
  else return static_cast<T>(static_cast<T &&>(value));
}

// Replaces std::hash where a program names it. The values are libstdc++'s on a 64-bit judge.
_LIBCPP_BEGIN_NAMESPACE_STD
template <class T, bool = __is_integral(T)> struct __wide_hash : hash<T> {};

template <class T> struct __wide_hash<T, true> {
  uint64_t operator()(T value) const noexcept { return value; }
};

// MurmurHash64A, with libstdc++'s seed.
template <> struct __wide_hash<string_view> {
  uint64_t operator()(string_view text) const noexcept {
    const uint64_t multiplier = 0xc6a4a7935bd1e995;
    uint64_t state = 0xc70f6907 ^ text.size() * multiplier;
    for (size_t offset = 0; offset < text.size(); offset += 8) {
      uint64_t block = 0;
      if (text.copy((char *)&block, 8, offset) == 8) {
        block *= multiplier;
        block = (block ^ block >> 47) * multiplier;
      }
      state = (state ^ block) * multiplier;
    }
    state = (state ^ state >> 47) * multiplier;
    return state ^ state >> 47;
  }
};
template <> struct __wide_hash<string> : __wide_hash<string_view> {};
_LIBCPP_END_NAMESPACE_STD
