// The site's build makes vector call this when it is constructed or resized. memory-usage.c cannot
// otherwise tell elements that are zero from memory that was never written.
#pragma once

extern "C" void __judge_record_initialized(const void *block, __SIZE_TYPE__ size) noexcept;

// Only a block of at least 16 KB is sampled.
#define __JUDGE_RECORD_INITIALIZED(begin, count) \
  if (!__builtin_is_constant_evaluated() && (count) >= (16 << 10) / sizeof *(begin)) \
    __judge_record_initialized(std::__to_address(begin), (count) * sizeof *(begin));
