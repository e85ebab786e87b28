# The game's text is written in the words of `fantasy`. These stand in for those that suit no other setting.
terms:
  piety: resolve
  essence: energy
  spell: ability
  school: discipline
  magic: talent
  magic resistance: resistance
  enchanted: improved
  potion: remedy
  cast: activate
  quaff: drink
