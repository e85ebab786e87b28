"""What the simulator found, as plain text and as JSON."""
