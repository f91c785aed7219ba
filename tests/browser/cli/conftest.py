from tests.integration.cli.conftest import build_cache  # noqa: F401 (an autouse fixture)
