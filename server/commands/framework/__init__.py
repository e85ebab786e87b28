"""What all commands share: declaring them, looking them up and parsing their arguments."""
