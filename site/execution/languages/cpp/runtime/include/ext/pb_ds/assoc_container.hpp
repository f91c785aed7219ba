// The containers are precompiled; see judge/pb_ds/common.h. This adds their default hash, which a
// program may specialize. The user's macros apply here, hence the reserved parameter names.
#pragma once

namespace std::tr1 {
template <class _Key> struct hash : __gnu_pbds::detail::tr1_hash<_Key> {};
template <class _Key> using __wide_hash = hash<_Key>;  // widening.py writes this in place of `hash`.
}

template <class _Key> struct __gnu_pbds::detail::default_hash_fn { using type = std::tr1::hash<_Key>; };
