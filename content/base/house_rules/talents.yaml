# Every four levels, a calling chooses one of two talents. Only the fantasy base's callings have any.
help_pages:
  talent: |
    Every four levels you `choose` one of your calling's talents. Each is a trade: it pays for one
    way of using aggression, aim or poise, and costs something in another. The choice waits until
    you make it, and a trainer can undo it with `retrain`.

    Some gear has a perk too. `talents` lists all of yours, `odds` includes them, and `why` shows
    each one that counted in a blow.
