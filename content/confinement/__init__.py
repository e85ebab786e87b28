"""Nothing that a granted builder makes reaches a player until an admin publishes it.

`rulings` keeps such a builder's changes inside their own drafts. `review` is what the admin reads
before opening a draft. No attempt is made to tell a harmless edit from a harmful one.
"""
