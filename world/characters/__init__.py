"""Characters' training, their groups, and what happens when their connection is lost."""
