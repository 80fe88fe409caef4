import os

import pytest


@pytest.fixture(scope="module", autouse=True)
def own_cache(tmp_path_factory):
    """Copies of invented models must not pile up in the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SYNTAGMA_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def from_hub():
    """Skip unless the named models are here already, or everything must run."""
    hub = pytest.importorskip("huggingface_hub")

    def check(*names):
        for name in () if os.environ.get("SYNTAGMA_NO_SKIPS") else names:
            if not isinstance(hub.try_to_load_from_cache(name, "model.safetensors"), str):
                pytest.skip(f"fetch {name} from the Hugging Face hub")

    return check
