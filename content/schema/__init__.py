"""The models of everything that builders write. Field descriptions are the field reference.

What a fight reads at every turn is a dataclass, whose fields are read several times faster than a
model's. The model that holds it validates it all the same.
"""
