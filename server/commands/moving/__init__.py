"""Commands for looking around, walking, doors and finding the way."""
