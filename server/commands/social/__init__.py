"""Commands for talking, socials, groups and reports."""
