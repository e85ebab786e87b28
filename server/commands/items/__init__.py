"""Commands for the inventory, equipment, gifts and shops."""
