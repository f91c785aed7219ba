"""Small programs that cover the idioms of contest Python. Each gets `INPUT` on standard input.

The expected results come from native CPython, so each program must behave identically in every
Python version that the project supports.
"""

INPUT = "3\n5 1 4\nword 한글\n"

RAISE_RECURSION_LIMIT = "import sys; sys.setrecursionlimit(10**6)\n"
PATH_GRAPH = f"{RAISE_RECURSION_LIMIT}N = 100_000; below = [[v + 1] for v in range(N - 1)] + [[]]\n"


def wrap_in_main(*lines):
    body = "".join(f"    {line}\n" for line in lines)
    return f"def main():\n{body}main()\nprint('freed')"


def create_chain_program(node_expression):
    return wrap_in_main("head = None", f"for i in range(100_000): head = {node_expression}")


READING = {
    "input": "n = int(input()); print(n, sorted(map(int, input().split())), input())",
    "input with a prompt": "print(input('n? '))",
    "input past the end": "while True: print(input())",
    "until EOFError": "try:\n    while True: print(input())\nexcept EOFError: print('end')",
    "readline": "import sys; input = sys.stdin.readline; print(repr(input()), repr(input()))",
    "lines of stdin": "import sys; print([line.split() for line in sys.stdin])",
    "buffer": "import sys; print(sys.stdin.buffer.read().split())",
    "open(0)": "n, *rest = open(0); print(n, rest)",
    "/dev/stdin": "print(open('/dev/stdin').read())",
    "os.read by size": "import io, os; print(io.BytesIO(os.read(0, os.fstat(0).st_size)).read())",
    "mmap": "import mmap; print(mmap.mmap(0, 0, access=mmap.ACCESS_READ).readline())",
    "fileinput": "import fileinput; print(list(fileinput.input()))",
    "reconfigure": "import sys; sys.stdin.reconfigure(encoding='latin-1'); print(len(input()))",
    "a file if there is one": """
        import os, sys
        if os.path.exists("input.txt") or sys.stdin.isatty(): sys.stdin = open("input.txt")
        print(input(), sys.stdout.isatty(), len(sys.argv), __debug__, __name__)
    """,
    "a file unless on Linux": """
        import os, platform, sys
        print(sys.platform, os.name, platform.system())
    """,
    "a file that is not there": "import sys; sys.stdin = open('input.txt')",
}

WRITING = {
    "a bound write": "write = open(1, 'w').write\ndef main(): write('yes')\nmain()",
    "a file in a list": "out = [open(1, 'wb')]\ndef main(): out[0].write(b'yes')\nmain()",
    "a file in an object": """
        import os
        class Writer:
            def __init__(self): self.file = os.fdopen(1, "w")
        out = Writer()
        out.file.write("yes")
    """,
    "a file in a default": "def emit(text, file=open(1, 'w')): file.write(text)\nemit('yes')",
    "a file in a local": "def main(): open('/dev/stdout', 'w').write('yes')\nmain()",
    "a new wrapper": """
        import io, sys
        sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding="utf-8")
        print("한글")
    """,
    "a writer that flushes in __del__": """
        import os
        class Writer:
            parts = []
            def __del__(self, write=os.write): write(1, b"".join(self.parts))
        out = Writer()
        out.parts.append(b"yes")
    """,
    "a fast I/O class": """
        import io, os, sys
        class Fast(io.IOBase):
            def __init__(self, file):
                self.fd, self.held = file.fileno(), io.BytesIO()
                assert "r" not in file.mode
            def write(self, text): self.held.write(text.encode())
            def flush(self):
                os.write(self.fd, self.held.getvalue())
                self.held = io.BytesIO()
        sys.stdout = Fast(sys.stdout)
        print(1, 2)
    """,
    "atexit": """
        import atexit, io, sys
        sys.stdout = held = io.StringIO()
        atexit.register(lambda: sys.__stdout__.write(held.getvalue()))
        print("yes")
    """,
    "print, then os.write": "import os; print('held'); os.write(1, b'first ')",
    "buffer.write": "import sys; sys.stdout.buffer.write(b'%d\\n' % 5)",
    "writelines, then close": "import sys; sys.stdout.writelines('abc'); sys.stdout.close()",
    "a print after a file closed descriptor 1": "open(1, 'w').write('yes'); print()",
    "a replacement stdout that cannot flush": """
        import os, sys
        class Out:
            def write(self, text): os.write(1, text.encode())
        sys.stdout = Out()
        print("yes")
    """,
    "a buffer that outlives its wrapper": """
        import sys
        out = sys.stdout.detach(); sys.stdout = None; out.write(b"yes"); out.flush()
    """,
    "many lines": "for i in range(20_000): print(i)",
    "debug output": "import sys\nfor i in range(2000): print(i, file=sys.stderr)\nprint('yes')",
    "a temporary file": "open('t', 'w').write('yes'); print(open('t').read())",
}

TERMINATION = {
    "exit()": "print(1); exit(); print(2)",
    "quit(0)": "print(1); quit(0)",
    "exit(1)": "print(1); exit(1)",
    "exit(256)": "import sys; sys.exit(256)",
    "exit of print": "exit(print('yes'))",
    "exit with text": "import sys; sys.exit('no')",
    "exit under a bare except": "try: exit()\nexcept: print('caught')",
    "os._exit": "import os; print(1, flush=True); print(2); os._exit(0)",
    "os._exit(3)": "import os; os._exit(3)",
    "assert": "assert int(input()) > 3",
    "a syntax error": "print 'yes'",
    "a syntax error beside sum": "print(sum(x for x in [1])",
    "return outside a function": "return max(1, 2)",
    "an endless loop": "while True: pass",
    "an error in atexit": "import atexit; atexit.register(lambda: 1 / 0); print('yes')",
    "a chain of exceptions": "try: [][0]\nexcept IndexError as error: raise ValueError from error",
    "a message that resembles a 32-bit error": "raise KeyError('sys.maxsize')",
}

RECURSION = {
    "plain": f"{RAISE_RECURSION_LIMIT}def f(n): return n and f(n - 1) + 1\nprint(f(300_000))",
    "just within the limit": "def f(n): return n and f(n - 1) + 1\nprint(f(998))",
    "just past the limit": "def f(n): return n and f(n - 1) + 1\nprint(f(999))",
    "past the limit, beside an unused cache": """
        from functools import cache
        @cache
        def g(x): return x
        def f(n): return n and f(n - 1) + 1
        print(f(1001))
    """,
    "past the limit, after a cache": """
        from functools import cache
        @cache
        def g(n): return n and g(n - 1)
        def f(n): return n and f(n - 1) + 1
        print(g(400), f(999))
    """,
    "past the limit, in a cache": """
        from functools import cache
        @cache
        def f(n): return n and f(n - 1) + 1
        print(f(1001))
    """,
    "past the limit, through sum": "def f(n): return n and sum(f(k) for k in [n - 1])\nf(510)",
    "within the limit, through sum": "def f(n): return n and sum(f(k) for k in [n - 1])\nf(490)",
    "endless": "import sys; sys.setrecursionlimit(200_000)\ndef f(): g()\ndef g(): f()\nf()",
    "a low limit": "import sys; sys.setrecursionlimit(30); print(sys.getrecursionlimit()); 1 / 0",
    "a limit too large for C": "import sys; sys.setrecursionlimit(10**10)",
    "the largest limit": "import sys; sys.setrecursionlimit(2**31 - 1); print('yes')",
    "lru_cache": f"""{RAISE_RECURSION_LIMIT}from functools import lru_cache
@lru_cache(None)
def f(n, m): return n and f(n - 1, m) + m
print(f(50_000, 2), f.cache_info())""",
    "a bounded cache": """
        from functools import lru_cache
        for size in (0, 2, None):
            for typed in (False, True):
                f = lru_cache(size, typed)(lambda x, y=0: repr(x))
                print([f(x) for x in (1, 1.0, True, 2, 1, 3, 2, (1,), "a")], f(1, y=2), f(1, 2))
                print(f.cache_info(), f.cache_clear(), f.cache_info(), f.__wrapped__(1))
    """,
    "a cached method": """
        import functools
        class A:
            @functools.cache
            def f(self, n): return n < 2 or self.f(n - 1) + self.f(n - 2)
        print(A().f(80))
    """,
    "a list given to a cache": "import functools; functools.cache(len)([])",
    "through sum": f"{PATH_GRAPH}def f(u): return 1 + sum(f(v) for v in below[u])\nprint(f(0))",
    "through max": f"""{PATH_GRAPH}f = lambda u: 1 + max((f(v) for v in below[u]), default=0)
print(f(0))""",
    "through min and a cache": f"""{RAISE_RECURSION_LIMIT}import functools
@functools.cache
def f(n): return n and 1 + min(f(n - k) for k in (1, 3) if k <= n)
print(f(100_000))""",
    "through map": f"{PATH_GRAPH}def f(u): return 1 + sum(map(f, below[u]))\nprint(f(0))",
    "through sorted, in a method": f"""{PATH_GRAPH}class Tree:
    def f(self, u): return 1 + sum(sorted(self.f(v) for v in below[u]))
print(Tree().f(80_000))""",
    "a wide sum deep down": """
        def f(n): return f(n - 1) if n else sum(g(k) for k in range(5000))
        def g(k): return k / 8
        print(f(200))
    """,
    "an own function named sum": """
        def sum(items): return next(items)
        def f(): return sum(print(k) for k in "ab")
        f()
    """,
    "yield from": f"""{RAISE_RECURSION_LIMIT}def walk(n):
    if n: yield from walk(n - 1)
    else: yield "leaf"
print(*walk(300))""",
    "a memo decorator": f"""{RAISE_RECURSION_LIMIT}def memo(f, seen={{}}):
    def wrapper(*args):
        if args not in seen: seen[args] = f(*args)
        return seen[args]
    return wrapper
@memo
def f(n): return n and f(n - 1) + 1
print(f(20_000))""",
    "a constructor": f"""{RAISE_RECURSION_LIMIT}class Node:
    def __init__(self, n): self.next = n and Node(n - 1)
print(bool(Node(2000)))""",
}

DEALLOCATION = {
    "a linked list": "class Node:\n    def __init__(s, n): s.next = n\n"
    + create_chain_program("Node(head)"),
    "with slots": "class Node:\n    __slots__ = 'next'\n    def __init__(s, n): s.next = n\n"
    + create_chain_program("Node(head)"),
    "tuples": create_chain_program("(i, head)"),
    "lists": create_chain_program("[i, head]"),
    "closures": create_chain_program("(lambda rest: lambda: rest)(head)"),
    "named tuples": "from collections import namedtuple\nP = namedtuple('P', 'x')\n"
    + create_chain_program("P(head)"),
    "a trie": wrap_in_main(
        "root = node = {}", "for c in 'a' * 100_000: node = node.setdefault(c, {})"
    ),
    "a trie of defaultdicts": "from collections import defaultdict\nT = lambda: defaultdict(T)\n"
    + wrap_in_main("root = node = T()", "for c in 'a' * 100_000: node = node[c]"),
    "in the middle of a run": "a = ()\nfor i in range(100_000): a = (a,)\na = 0\nprint('yes')",
    "a deep traceback that is caught": f"""{RAISE_RECURSION_LIMIT}
def f(n): return f(n - 1) if n else 1 / 0
try: f(100_000)
except ZeroDivisionError: print("caught")""",
}

THREADS = {
    "for its stack": f"""{RAISE_RECURSION_LIMIT}import threading
def f(n): return n and f(n - 1) + 1
threading.stack_size(1 << 26)
threading.Thread(target=lambda: print(f(100_000))).start()""",
    "a subclass, joined": """
        import threading
        class Main(threading.Thread):
            def run(self): print(input()); exit(1)
        main = Main(); main.start(); main.join(); print(main.is_alive())
    """,
    "os._exit in one": """
        import os, threading
        thread = threading.Thread(target=os._exit, args=[0]); thread.start(); thread.join(); 1 / 0
    """,
    "setrlimit": """
        import resource
        resource.setrlimit(resource.RLIMIT_STACK, resource.getrlimit(resource.RLIMIT_STACK))
    """,
    "queues": """
        import queue
        for q in (queue.Queue(), queue.LifoQueue(), queue.PriorityQueue(), queue.SimpleQueue()):
            for x in (2, 3, 1): q.put(x)
            while not q.empty(): print(q.get())
    """,
    "an empty queue": "from queue import Queue\nq = Queue(); q.put(1)\nwhile q: q.get()",
    "an empty queue, under a bare except": "import queue\ntry: queue.Queue().get()\nexcept: pass",
    "an empty queue, in a thread": """
        import queue, threading
        threading.Thread(target=queue.PriorityQueue().get).start()
    """,
    "an empty queue, in a daemon": """
        import queue, threading
        threading.Thread(target=queue.Queue().get, daemon=True).start(); print("yes")
    """,
    "an empty queue, with a timeout": "import queue; queue.Queue().get(timeout=0.01)",
    "a full queue": "import queue; q = queue.Queue(1); q.put(1); q.put(2)",
}

CLOCKS = {
    name: f"""
        import os, resource, time
        turns = 0
        while {clock} < 0.15: turns += 1
        print(turns > 0)
    """
    for name, clock in {
        "process_time": "time.process_time()",
        "thread_time": "time.thread_time()",
        "process_time_ns": "time.process_time_ns() / 1e9",
        "clock_gettime": "time.clock_gettime(time.CLOCK_PROCESS_CPUTIME_ID)",
        "os.times": "sum(os.times()[:2])",
        "getrusage": "sum((u := resource.getrusage(0)).ru_utime for _ in 'x') + u.ru_stime",
    }.items()
} | {
    "a wall-clock budget": """
        import time
        start = time.time()
        while time.time() - start < 0.02: pass
    """,
    "sleep costs no CPU": """
        import time
        start = time.process_time(); time.sleep(0.3); print(time.process_time() - start < 0.2)
    """,
    "dates": "import datetime as d; print(d.date(2100, 3, 1) - d.timedelta(1), d.date.max.ctime())",
}

INTEGER_WIDTH = {
    "sys.maxsize": "import sys; print(sys.maxsize, [1, 2][: sys.maxsize], -sys.maxsize - 1)",
    "array('l')": """
        from array import array
        a = array("l", bytes(80)); a[0] = -(2**62); b = array("L", [2**63]) * 2
        print(len(a), a.itemsize, a[0], list(b), isinstance(a[:2], array))
    """,
    "a subclass of array": """
        import array
        class Row(array.array): pass
        print(Row("l", [2**40])[0], isinstance(Row("i"), Row), isinstance(array.array("i"), Row))
    """,
    "array('l') overflows": "import array; array.array('l', [2**63])",
    "array('i') overflows": "import array; array.array('i', [0])[0] = 2**31",
    "array('I') overflows": "import array; array.array('I').append(2**32)",
    "struct": """
        import struct
        print(struct.pack("il", 1, 2**40), struct.calcsize("<l"), struct.Struct("LP").size)
    """,
    "a memoryview of longs": "print(memoryview(bytes(range(16))).cast('l').tolist())",
    "ctypes": "import ctypes; print(ctypes.c_long(2**40).value, ctypes.c_int(2**31).value)",
    "decimal": """
        from decimal import *
        getcontext().prec = 50; getcontext().rounding = ROUND_HALF_UP
        print(Decimal(2).sqrt(), Decimal("2.5").quantize(1), round(Decimal(1) / 7, 3))
    """,
    "decimal for long products": """
        from decimal import *
        setcontext(Context(prec=MAX_PREC, Emax=MAX_EMAX, Emin=MIN_EMIN))
        print(Decimal("9" * 60) * Decimal("7" * 60), MAX_PREC)
    """,
    "decimal with limits spelt out": """
        import decimal
        context = decimal.getcontext(); context.prec = 10**9; context.Emax = 10**18 - 1
        with decimal.localcontext(Emin=-(10**12)) as inner:
            inner.prec = 5
            print(decimal.Decimal(1) / 3)
        print(decimal.Decimal(3) ** 90)
    """,
    "decimal with no precision": "import decimal; decimal.getcontext().prec = 0",
    "decimal overflows": "import decimal; decimal.Decimal(10) ** 10**7",
    "islice to maxsize": "import itertools, sys; print(*itertools.islice('abc', 1, sys.maxsize))",
    "a negative islice": "from itertools import islice; islice('abc', -1)",
    "bisect of a huge range": """
        from bisect import *
        print(bisect_left(range(10**18), True, key=lambda x: x * x >= 10**20))
        print(bisect_right(range(5, 10**18, 7), 10**15 + 6), bisect(range(10**12), 9, 20))
    """,
    "bisect of a huge view": """
        import bisect
        class Squares:
            def __getitem__(self, x): return x * x
            def __len__(self): return 10**15
        print(bisect.bisect_left(Squares(), 10**24), bisect.bisect(Squares(), 4, 0, 10**11))
    """,
    "bisect of a range over 64 bits": "import bisect; bisect.bisect(range(10**19), 1)",
    "a sample of a huge range": """
        import random
        random.seed(1); print(random.sample(range(10**18), 2), random.choice(range(10**12)))
    """,
    "a huge range": "r = range(10**18); print(10**17 in r, r[-1], r[::10**17][3], next(iter(r)))",
    "a huge index": "print([1][10**10])",
    "hash of an integer": "print(hash(2**40), hash(-1), hash(-(2**70)), hash(2.0))",
    "hashes as identifiers": """
        print(len({hash(str(i)) for i in range(250_000)}))
        print(len({hash((i % 499, i // 499, "x")) for i in range(250_000)}))
    """,
    "hash as a value": "print([*map(hash, 'ab')] == [hash('a'), hash('b')])",
    "a variable named hash": "hash = lambda x: 7; print(hash('a'))",
    "long integers": "import sys; sys.set_int_max_str_digits(0); print(len(str(7**20_000)))",
    "too long an integer": "print(10**5000)",
    "chr of a huge number": "chr(2**40)",
}

LIBRARY = {
    "collections": """
        from collections import *
        d = deque("abc", maxlen=3); d.rotate(); print(d, Counter("hello").most_common(2))
    """,
    "heapq and insort": """
        import bisect, heapq
        a = [5, 1, 4]; heapq.heapify(a); print(heapq.heappop(a), heapq.nlargest(1, a))
        bisect.insort(a, 4); print(a, bisect.bisect_left(a, 4), bisect.bisect((1, 2), 2))
    """,
    "itertools": """
        from itertools import *
        print(*accumulate(range(5)), *permutations("ab"), *islice(count(2**40), 2))
    """,
    "math": """
        import cmath, math
        print(math.isqrt(10**37), math.comb(70, 35), pow(3, -1, 998244353), math.log2(2**62))
        print(f"{math.sin(1):.12f} {cmath.phase(1j):.12f}", round(2.5), 1e22, int(1e18))
    """,
    "fractions and statistics": """
        import fractions, statistics
        print(statistics.median([fractions.Fraction(1, 3), 1]), fractions.Fraction("0.125"))
    """,
    "seeded random": """
        import random
        random.seed(5); a = list(range(9)); random.shuffle(a); print(a, random.getrandbits(64))
    """,
    "text": """
        import hashlib, json, re, string, unicodedata, zlib
        print(re.findall(r"\\w+", open(0).read()), json.dumps("é"), unicodedata.name("한"))
        print(hashlib.sha256(b"").hexdigest(), zlib.crc32(string.digits.encode()))
    """,
    "dataclasses and typing": """
        import copy, dataclasses, enum, typing
        @dataclasses.dataclass(order=True, frozen=True)
        class Edge: cost: typing.Optional[int]
        print(min({copy.deepcopy(Edge(2)), Edge(1)}), enum.Enum("E", "a b").b)
    """,
    "eval and exec": "exec('import array; n = ' + input()); print(eval('n * 2'))",
    "gc": "import gc; gc.disable(); print(gc.isenabled())",
    "a module that does not exist": "import deque",
    "a misspelt module": "import colections",
    "a module of Windows": "import msvcrt",
    "a name that does not exist": "from fractions import gcd",
    "an optional module": "try: import my_debug\nexcept ImportError: print('judge')",
    "unused imports": "import asyncio, multiprocessing, signal, subprocess, sysconfig, uuid",
}

# Each program must have the same outcome and output in the sandbox as in CPython.
SUPPORTED_PROGRAMS = {
    f"{group}: {name}": source
    for group, table in {
        "reading": READING,
        "writing": WRITING,
        "termination": TERMINATION,
        "recursion": RECURSION,
        "deallocation": DEALLOCATION,
        "threads": THREADS,
        "clocks": CLOCKS,
        "integer width": INTEGER_WIDTH,
        "library": LIBRARY,
    }.items()
    for name, source in table.items()
}

# Correct programs that the sandbox must report as unsupported, each with the expected cause.
UNSUPPORTED_PROGRAMS = {
    "len(range(10**18))": "narrow_integers",
    "import collections; collections.deque(maxlen=10**18)": "narrow_integers",
    "import decimal; decimal.DefaultContext.Emax = 10**9": "narrow_integers",
    "from decimal import *; getcontext().Emax = MAX_EMAX; Decimal(2) ** 10**10": "narrow_decimals",
    "import decimal; decimal.Decimal('1e1000000000')": "narrow_decimals",
    "import signal; signal.alarm(9)": "system",
    "import signal; signal.setitimer(signal.ITIMER_REAL, 9)": "system",
    "import os; os.fork()": "system",
    "import os; os.system('true')": "system",
    "import subprocess; subprocess.run('true')": "system",
    "import multiprocessing as m; m.get_context('fork').Pool(1).map(abs, [1])": "system",
    "import asyncio; asyncio.run(asyncio.sleep(0))": "threads",
    "import queue, threading as t; q = queue.Queue(); t.Thread(target=q.get).start(); q.put(1)": (
        "threads"
    ),
    "import threading; t = threading.Timer(9, print); t.start(); t.cancel()": "threads",
    "import threading as t, time; t.Thread(target=time.sleep, args=[9], daemon=1).start()": (
        "threads"
    ),
    "import concurrent.futures as c\nwith c.ThreadPoolExecutor() as pool: pool.submit(int)": (
        "threads"
    ),
    "import pwd": "missing_module",
    f"{RAISE_RECURSION_LIMIT}def f(n): return n and max([n - 1], key=f)\nf(20_000)": "stack",
}
