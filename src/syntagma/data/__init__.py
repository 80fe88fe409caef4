"""Finding models and outside resources, and fetching resources when asked to."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.data.downloading import (
        available as available,
        download as download,
        installed as installed,
    )
    from syntagma.data.resources import (
        find as find,
        load as load,
        path as path,
        shipped_languages as shipped_languages,
        shipped_model as shipped_model,
        show_cfg as show_cfg,
    )
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "downloading": "available download installed",
            "resources": "find load path shipped_languages shipped_model show_cfg",
        },
    )
