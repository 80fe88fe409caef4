"""Facts out of English text: triples, filled templates, and dates, quantities and addresses."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.extract.addresses import (
        Address as Address,
        find_addresses as find_addresses,
        normalize_address as normalize_address,
    )
    from syntagma.extract.dates import find_dates as find_dates, normalize_date as normalize_date
    from syntagma.extract.entities import values as values
    from syntagma.extract.found import AmbiguityError as AmbiguityError, Found as Found
    from syntagma.extract.internet import (
        find_emails as find_emails,
        find_urls as find_urls,
        normalize_email as normalize_email,
        normalize_url as normalize_url,
    )
    from syntagma.extract.network import Edge as Edge, SemanticNetwork as SemanticNetwork
    from syntagma.extract.numbers import normalize_number as normalize_number
    from syntagma.extract.quantities import (
        Quantity as Quantity,
        find_quantities as find_quantities,
        normalize_quantity as normalize_quantity,
    )
    from syntagma.extract.relations import triples as triples
    from syntagma.extract.results import Context as Context, Triple as Triple, Triples as Triples
    from syntagma.extract.slots import Slot as Slot
    from syntagma.extract.templates import Form as Form, Template as Template

__getattr__, __dir__, __all__ = lazy_names(
    __name__,
    {
        "addresses": "Address find_addresses normalize_address",
        "dates": "find_dates normalize_date",
        "entities": "values",
        "found": "AmbiguityError Found",
        "internet": "find_emails find_urls normalize_email normalize_url",
        "network": "Edge SemanticNetwork",
        "numbers": "normalize_number",
        "quantities": "Quantity find_quantities normalize_quantity",
        "relations": "triples",
        "results": "Context Triple Triples",
        "slots": "Slot",
        "templates": "Form Template",
    },
)
