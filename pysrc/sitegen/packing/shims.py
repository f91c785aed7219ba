"""Minimal shims for the modules that Pyodide imports at start-up and the backend worker never uses.

The worker only imports modules and calls them: it runs no source text, calls no JavaScript,
installs no packages and shows no help or coloured tracebacks. The shims more than halve the
start-up library. They depend on private details of Pyodide's bootstrap, so its version is pinned,
and tests/integration/build/test_runtime.py fails if that changes. Users' code gets the real
modules.
"""

# A memory snapshot expects the JavaScript objects that the real modules import, so these do too.
SHIMS = {
    "asyncio/__init__.py": b"""
def get_event_loop():
    raise RuntimeError("this interpreter has no event loop")
""",
    "traceback.py": b"""
import sys

def format_exception(kind, error, trace):
    lines = []
    while trace:
        lines.append(f"  {trace.tb_frame.f_code.co_filename}:{trace.tb_lineno}\\n")
        trace = trace.tb_next
    return [*lines, f"{kind.__name__}: {error}\\n"]

def print_exception(kind, error, trace):
    sys.stderr.writelines(format_exception(kind, error, trace))
""",
    "_pyodide/docstring.py": b"""
def get_cmeth_docstring(function):
    return ""
""",
    "_pyodide/_base.py": b"""
from importlib import import_module as pyimport_impl

def eval_code(source, globals=None, locals=None):
    statements, _, value = source.rpartition("; ")
    exec(statements, globals)
    return eval(value, globals)
""",
    "_pyodide/jsbind.py": b"""
no_default = object()
default_signature = None
""",
    "pyodide/code.py": b"",
    "pyodide/webloop.py": b"""
from pyodide_js._api import scheduleCallback

def _initialize_event_loop():
    pass
""",
    "pyodide/_package_loader.py": b"""
import site
from collections import UserString
from pyodide_js import loadedPackages

# JavaScript calls __str__ on these, which a plain str would lose on the way.
SITE_PACKAGES = UserString(site.getsitepackages()[0])
DSO_DIR = UserString("/usr/lib")

def init_loaded_packages():
    pass
""",
}
