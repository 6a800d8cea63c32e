"""What is known of UNI: the gates in a book's ``gates.toml``."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from sphinx.environment import BuildEnvironment

from febook.ext.build.faults import fault
from febook.ext.build.freshness import depend_on
from febook.ext.uni.wording import felt_word
from febook.seals.spotting import spot

#: Each status, with a door's tag and the sentence that opens the door.
_STATUSES = {
    "sealed": ("gate {name} · sealed", "Gate {name} is sealed by {verdict}. It covers {covers}."),
    "open": (
        "gate {name} · held open",
        "Gate {name} is held open, awaiting a verdict from {verdict}. It covers {covers}.",
    ),
    "aim": ("an aim, not a result", "For UNI, {covers} is an aim. It is not yet a result."),
    "none": ("no gate, no claim", "UNI has no gate for this, so this book claims nothing here."),
}


@dataclass(frozen=True)
class Gate:
    """One claim about UNI, how it stands, and whose verdict that is."""

    name: str
    status: str
    covers: str
    verdict: str

    @property
    def tag(self) -> str:
        return _STATUSES[self.status][0].format_map(vars(self))

    @property
    def sentence(self) -> str:
        return _STATUSES[self.status][1].format_map(vars(self))


def gates_of(env: BuildEnvironment) -> dict[str, Gate]:
    """Return the book's gates by name, for the page being read."""
    path = Path(env.srcdir, "gates.toml")
    depend_on(env, [path])
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except ValueError as error:
        line = re.search(r"at line (\d+)", str(error))
        fault(f"the gates cannot be read: {error}", f"{path}:{line[1] if line else 1}")
        return {}
    gates = {}
    for name, entry in table.items():
        fields = entry if isinstance(entry, dict) else {}
        texts = [fields.get(key) for key in ("status", "covers", "verdict")]
        if all(isinstance(text, str) for text in texts) and texts[0] in _STATUSES:
            gates[name] = Gate(name, *map(str, texts))
            _check_wording(gates[name], f"{path}:1")
        else:
            needs = f"covers, verdict, and a status that is one of {', '.join(_STATUSES)}"
            fault(f"gate {name} needs {needs}", f"{path}:1", near=f"[{name}]")
    return gates


def _check_wording(gate: Gate, location: str) -> None:
    """A gate's words reach the reader too, and are all about UNI."""
    text = f"{gate.covers}, {gate.verdict}"
    for word in filter(None, [felt_word(text), *(number.text for number in spot(text))]):
        remedy = "a gate's text holds no felt word and no result, so reword it"
        fault(f"gate {gate.name} says “{word}”; {remedy}", location, near=word)
