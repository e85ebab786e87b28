# Fantasy has the standard words, and none of the neutral ones that `core` puts in their place.
terms:
  piety: ~
  essence: ~
  spell: ~
  school: ~
  magic: ~
  magic resistance: ~
  enchanted: ~
  potion: ~
  cast: ~
  quaff: ~
