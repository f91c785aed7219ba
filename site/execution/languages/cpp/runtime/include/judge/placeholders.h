// Declarations without definitions, so that a program's own names conflict where they do under g++.
#pragma once

// A call of one of these functions fails with a note that names this file; see diagnostics.py.
struct __judge_unavailable;
void acct(__judge_unavailable), alarm(__judge_unavailable), basename(__judge_unavailable),
    brk(__judge_unavailable), clone(__judge_unavailable), daemon(__judge_unavailable),
    dup(__judge_unavailable), dup2(__judge_unavailable), fadd(__judge_unavailable),
    fdiv(__judge_unavailable), fmul(__judge_unavailable), fork(__judge_unavailable),
    fsqrt(__judge_unavailable), fsub(__judge_unavailable), gamma(__judge_unavailable),
    iszero(__judge_unavailable), kill(__judge_unavailable), nextdown(__judge_unavailable),
    nextup(__judge_unavailable), nice(__judge_unavailable), pause(__judge_unavailable),
    pipe(__judge_unavailable), revoke(__judge_unavailable), sync(__judge_unavailable);

namespace std {
void async(__judge_unavailable), beta(__judge_unavailable), laguerre(__judge_unavailable),
    legendre(__judge_unavailable);

// declarations.py gives a name this suffix if g++'s headers would declare it and not define it.
class fstream$$;
class ifstream$$;
class ofstream$$;
class stringstream$$;
class istringstream$$;
class ostringstream$$;
template <class, size_t> struct array$$;
template <class...> class tuple$$;
template <class T> void find$$(T, struct __incomplete);
}
