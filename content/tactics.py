"""Standing orders, in the one language that players type and creatures' files use."""

import re
from typing import Literal, NamedTuple, cast

Action = Literal["aggression", "aim", "cast", "quaff", "flee"]
Gauge = Literal["always", "health", "essence", "target", "casting", "stunned", "stalled"]

NO_AIM = "none"
"""The word for not aiming. An actor that does not aim holds an empty aim."""
EXAMPLES = "`aggression 20 below 40% health`, `flee below 15%` or `aim head when target casting`"

_CONDITION_START = re.compile(r"\b(?:when|if|while|below|under|above|over|always)\b")
_ACTION = re.compile(r"(aggression) (\d{1,3})%?|(aim|cast|quaff) (?:at )*(.{1,60})|(flee)")
_THRESHOLD = re.compile(
    r"(?:(health|hp|essence|target)(?: health)? )?(?:is )?(below|under|above|over) (\d{1,3}) ?%?"
    r"(?: (health|hp|essence))?"
)
_STATES = re.compile(r"(?:target (?:is )?)(casting|stunned)|(stalled|always)|")


def held_aim(word: str) -> str:
    return "" if word == NO_AIM else word


class Tactic(NamedTuple):
    action: Action
    argument: str
    gauge: Gauge = "always"
    below: bool = True
    percent: int = 0

    def __str__(self) -> str:
        return f"{self.command} {self.condition}".strip()

    @property
    def command(self) -> str:
        return f"{self.action} {self.argument}".strip()

    @property
    def condition(self) -> str:
        threshold = f"{'below' if self.below else 'above'} {self.percent}%"
        match self.gauge:
            case "always":
                return ""
            case "health" | "essence":
                return f"{threshold} {self.gauge}"
            case "target":
                return f"when target {threshold}"
            case "stalled":
                return "when stalled"
            case _:
                return f"when target {self.gauge}"

    @property
    def breadth(self) -> int:
        """How much of a fight the condition covers. Where two orders clash, the narrower wins."""
        if self.gauge in ("health", "essence", "target"):
            return self.percent if self.below else 100 - self.percent
        return 101 if self.gauge == "always" else 0


def parse_tactic(text: str) -> Tactic:
    words = " ".join(text.lower().replace('"', " ").split())
    start = _CONDITION_START.search(words)
    split = start.start() if start else len(words)
    action = _ACTION.fullmatch(words[:split].strip())
    if action is None:
        raise ValueError(f"a tactic starts with aggression, aim, cast, quaff or flee: {EXAMPLES}")
    if action[2] and int(action[2]) > 100:
        raise ValueError("aggression runs from 0 to 100")
    verb = cast(Action, action[1] or action[3] or action[5])
    argument = str(int(action[2])) if action[2] else action[4] or ""
    condition = re.sub(r"^(?:when|if|while) ", "", words[split:])
    if state := _STATES.fullmatch(condition):
        return Tactic(verb, argument, cast(Gauge, state[1] or state[2] or "always"))
    threshold = _THRESHOLD.fullmatch(condition)
    if threshold is None:
        raise ValueError(f"`{words[split:]}` is not a condition; try {EXAMPLES}")
    if int(threshold[3]) > 100:
        raise ValueError("a percentage runs from 0 to 100")
    before, after = ((word or "").replace("hp", "health") for word in threshold.group(1, 4))
    if before and after and after != before.replace("target", "health"):
        raise ValueError(f"a condition watches one thing, not both {before} and {after}")
    gauge = cast(Gauge, before or after or "health")
    return Tactic(verb, argument, gauge, threshold[2] in ("below", "under"), int(threshold[3]))


def named_in_tactic(text: str) -> list[tuple[str, str]]:
    """The section and the id of what it names."""
    tactic = parse_tactic(text)
    if tactic.action == "aim" and tactic.argument != NO_AIM:
        return [("aims", tactic.argument)]
    return [("spells", tactic.argument)] if tactic.action == "cast" else []
