import pytest

from tests.integration.cpp.toolchain import NodeToolchain


@pytest.fixture(scope="session")
def toolchain(dist, tmp_path_factory):
    with NodeToolchain(dist, tmp_path_factory.mktemp("toolchain")) as node_toolchain:
        yield node_toolchain
