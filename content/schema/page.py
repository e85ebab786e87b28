"""The model of how a world looks in the browser page."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from content.schema.values import Folded, Model, Name, Several, Word

LONGEST_EMBLEM = 2


def _check_emblem(emblem: str) -> str:
    if emblem.lower() == "lantern":
        return "lantern"
    if len(emblem) > LONGEST_EMBLEM:
        raise ValueError("an emblem is `lantern`, or one or two characters")
    return emblem


class PageSettings(Model):
    theme: Annotated[Literal["parchment", "steel"], Folded] = "parchment"
    """The colours and the typeface."""
    emblem: Annotated[Name, AfterValidator(_check_emblem)] = ""
    """The logo: one or two characters, or `lantern`. By default, the initial of the game's name."""
    menu: Several[Word] = (
        *("look", "score", "quests", "guide", "sit", "stand", "recall"),
        *("talents", "choose", "expedition", "mail", "board", "help"),
    )
    """The commands under the `actions` button. Any that the game lacks is left out."""
