// Replaces libc++'s __assertion_handler, its vendor hook. undefined-sanitizer.c has the functions.
#pragma once
#include <__config>
#include <__verbose_abort>

extern "C" void __judge_assertion(const char *message) noexcept;
extern "C" void __judge_index(const char *container, long index, unsigned long size) noexcept;

#define _LIBCPP_ASSERTION_HANDLER(message) __judge_assertion(message)

// The site's build replaces each index assertion with this, so that a report has `index` and
// `size`.
#if _LIBCPP_HARDENING_MODE == _LIBCPP_HARDENING_MODE_DEBUG
#define __JUDGE_INDEX(condition, container, index, size) \
  (__builtin_expect(condition, 1) ? (void)0 : __judge_index(container, index, size))
#else
#define __JUDGE_INDEX(condition, container, index, size) ((void)0)
#endif
