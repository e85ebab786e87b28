"""The small languages that builders write and players type: conditions, tactics and the like."""
