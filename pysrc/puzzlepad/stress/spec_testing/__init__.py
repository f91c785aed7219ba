"""An input spec in a stress test. These modules are imported only if the problem has a spec."""
