"""Characters: their making, their sheets, their training and their groups."""
