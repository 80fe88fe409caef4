"""English text from data: document planning, microplanning and realisation."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.nlg.aggregation import aggregate as aggregate
    from syntagma.nlg.articles import article as article
    from syntagma.nlg.content import Fact as Fact, Link as Link, Pool as Pool
    from syntagma.nlg.descriptions import Describer as Describer, describe as describe
    from syntagma.nlg.functional import FunctionalGrammar as FunctionalGrammar
    from syntagma.nlg.microplanner import Microplanner as Microplanner, write as write
    from syntagma.nlg.nodes import Node as Node
    from syntagma.nlg.phrases import (
        NP as NP,
        PP as PP,
        Adjective as Adjective,
        And as And,
        Clause as Clause,
        Coordination as Coordination,
        Entity as Entity,
        Or as Or,
    )
    from syntagma.nlg.realiser import realise as realise, realize as realize
    from syntagma.nlg.rhetoric import (
        OPERATORS as OPERATORS,
        RST as RST,
        Operator as Operator,
        RhetoricalPlanner as RhetoricalPlanner,
    )
    from syntagma.nlg.schemas import Plan as Plan, Schema as Schema
    from syntagma.nlg.stories import frame_clauses as frame_clauses, narrate as narrate
    from syntagma.nlg.styles import STYLES as STYLES, Style as Style, Word as Word
    from syntagma.nlg.systemic import SystemNetwork as SystemNetwork
    from syntagma.nlg.templates import MissingSlotError as MissingSlotError, Template as Template

__getattr__, __dir__, __all__ = lazy_names(
    __name__,
    {
        "aggregation": "aggregate",
        "articles": "article",
        "content": "Fact Link Pool",
        "descriptions": "Describer describe",
        "functional": "FunctionalGrammar",
        "microplanner": "Microplanner write",
        "nodes": "Node",
        "phrases": "NP PP Adjective And Clause Coordination Entity Or",
        "realiser": "realise realize",
        "rhetoric": "OPERATORS RST Operator RhetoricalPlanner",
        "schemas": "Plan Schema",
        "stories": "frame_clauses narrate",
        "styles": "STYLES Style Word",
        "systemic": "SystemNetwork",
        "templates": "MissingSlotError Template",
    },
)
