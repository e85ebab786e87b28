"""The models of everything that builders write. Field descriptions are the field reference.

What a fight reads at every turn is a dataclass, whose fields are read several times faster than a
model's. The model that holds it validates it all the same.
"""

describe_fields = True
"""Whether the models take their fields' docstrings, for the reference and the JSON schemas. That
means parsing their source, so a game's process turns it off before it imports any."""
