"""What follows from a catalog's rooms: doors, coordinates, numbers, and where things spawn."""
