// Not implemented: diagnostics.py reports a use as unsupported. The name is not precompiled, since
// it is ambiguous with std::priority_queue.
#pragma once

namespace __gnu_pbds { template <class...> class priority_queue; }
