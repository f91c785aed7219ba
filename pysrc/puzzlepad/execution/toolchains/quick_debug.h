// Wraps libstdc++'s <debug/debug.h>, and disables the checks that traverse a whole range.
// They would make every binary search, and every step of a priority_queue, take linear time.
#include_next <debug/debug.h>

#undef __glibcxx_requires_partitioned_lower
#undef __glibcxx_requires_partitioned_upper
#undef __glibcxx_requires_partitioned_lower_pred
#undef __glibcxx_requires_partitioned_upper_pred
#undef __glibcxx_requires_heap
#undef __glibcxx_requires_heap_pred

#define __glibcxx_requires_partitioned_lower(...)
#define __glibcxx_requires_partitioned_upper(...)
#define __glibcxx_requires_partitioned_lower_pred(...)
#define __glibcxx_requires_partitioned_upper_pred(...)
#define __glibcxx_requires_heap(...)
#define __glibcxx_requires_heap_pred(...)

// Sorting integers cannot access memory outside a valid range. This overload checks the range, and
// then sorts with unchecked iterators, which compile faster and run several times as fast.
#if !defined PUZZLEPAD_QUICK_SORT && _GLIBCXX_RELEASE >= 12 && __cplusplus >= 201703L
#define PUZZLEPAD_QUICK_SORT
#include <type_traits>
namespace std {
template <class _Bare, class _Container, class _Category>
auto sort(__gnu_debug::_Safe_iterator<_Bare, _Container, _Category> __first,
          __gnu_debug::_Safe_iterator<_Bare, _Container, _Category> __last)
    -> enable_if_t<is_integral_v<typename _Container::value_type>,
                   decltype(sort(__first.base(), __last.base()))> {
    __glibcxx_requires_valid_range(__first, __last);
    sort(__first.base(), __last.base());
}
}
#endif
