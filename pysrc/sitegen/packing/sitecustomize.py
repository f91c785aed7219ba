"""Makes zipimport load each module's code once. Shipped in both standard libraries, where `site`
imports it early in start-up.

An import calls `zipimporter.get_filename` and then `get_code`. Each of them reads, inflates and
unmarshals or compiles the module, although `get_filename` discards the code.
"""

import zipimport

_load_module_code = vars(zipimport)["_get_module_code"]
# The result of the latest load, until the same importer asks for the same module again.
_latest_load: dict[tuple[zipimport.zipimporter, str], object] = {}


def _get_module_code(importer: zipimport.zipimporter, module_name: str) -> object:
    key = importer, module_name
    if key in _latest_load:
        return _latest_load.pop(key)
    _latest_load.clear()
    _latest_load[key] = _load_module_code(importer, module_name)
    return _latest_load[key]


vars(zipimport)["_get_module_code"] = _get_module_code
