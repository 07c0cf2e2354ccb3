"""Every stored name and default, to pin what is new: python -m tests.storage.stored_types"""

import json
from pathlib import Path

import msgspec
from msgspec import inspect

from tests.storage.released import spelled_out
from tracker.engine.history.recap_edits import RecapEdits
from tracker.engine.model.calendar import Calendar, EarlierCalendar
from tracker.engine.model.land import Land
from tracker.engine.model.step_label import StepLabel
from tracker.engine.play import Entry
from tracker.engine.travel.day_choices import TravelChoices
from tracker.engine.travel.routes import Route

PINNED = Path(__file__).parent.parent / "fixtures" / "stored-types.json"
_ROOTS = {
    "entry": Entry,
    "choices": TravelChoices,
    "land": Land,
    "route": Route,
    "calendar": Calendar,
    "earlier calendar": EarlierCalendar,
    "recap edits": RecapEdits,
    "step label": StepLabel,
}


def stored_types():
    """A fact for each field and each word of an enum, named by what the file holds."""
    facts, seen = {}, set()

    def visit(kind, place):
        if isinstance(kind, inspect.StructType):
            place = kind.tag or place
            if kind.tag:
                facts[place] = "a kind"
            if (kind.cls, place) not in seen:
                seen.add((kind.cls, place))
                for index, field in enumerate(kind.fields):
                    name = f"{place}.{field.encode_name}" + f"[{index}]" * kind.array_like
                    facts[name] = "required" if field.required else ["default", _default(field)]
                    visit(field.type, name)
        elif isinstance(kind, inspect.NamedTupleType):
            for index, field in enumerate(kind.fields):
                facts[f"{place}.{field.name}[{index}]"] = "required"
                visit(field.type, f"{place}.{field.name}")
        elif isinstance(kind, inspect.EnumType):
            facts.update({f"{place} = {word.value}": "a word" for word in kind.cls})
        else:
            for inner in (*getattr(kind, "types", ()), *getattr(kind, "item_types", ())):
                visit(inner, place)
            for part in ("item_type", "key_type", "value_type"):
                if inner := getattr(kind, part, None):
                    visit(inner, place)

    for place, root in _ROOTS.items():
        visit(inspect.type_info(root), place)
    return facts


def pinned():
    return json.loads(PINNED.read_bytes())


def _default(field):
    unset = field.default is msgspec.NODEFAULT
    return spelled_out(field.default_factory() if unset else field.default)


if __name__ == "__main__":
    facts = sorted((stored_types() | pinned()).items())  # what is pinned never changes
    lines = (f" {json.dumps(name)}: {json.dumps(fact)}" for name, fact in facts)
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
