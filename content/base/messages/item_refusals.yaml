messages:
  # Carrying and wearing.
  carry-too-many: "You can't carry more than {most} things."
  carry-too-heavy: "{item} [are] more than you can carry."
  take-fixed: "You can't pick up {item}."
  equip-no-slot: "You can neither wear nor wield {item}."
  floor-full: "There is no room left on the ground here."

  # Containers and corpses.
  corpse-claimed: "{corpse} belongs to {owners} for another {wait}."
  put-inside-itself: "You can't put {item} inside itself."
  put-too-deep: "Containers go no more than {most} deep."
  put-not-container: "You can't put anything in {container}."
  put-too-many: "{container} [hold] no more than {most} things."
  put-too-heavy: "There is no room for {item} in {container}."

  # Gifts.
  give-to-self: "That is yours already."
  give-receiver-fighting: "{name} is in a fight, and can take nothing but a potion."
  give-too-many: "{name} can't carry more than {most} things."
  give-too-heavy: "{item} [are] more than {name} can carry."
  give-coins-in-fight: "You can't count out coins in a fight."
  give-coins-too-few: "You have {coins} to give."
  accept-not-offered: "{name} is not offering you that."

  # Doors, lids and locks.
  cannot-open: "You can't open {thing}."
  cannot-close: "You can't close {thing}."
  cannot-lock: "You can't lock {thing}."
  cannot-unlock: "You can't unlock {thing}."
  already-open: "You find {thing} already open."
  already-closed: "You find {thing} already closed."
  already-locked: "You find {thing} already locked."
  already-unlocked: "You find {thing} already unlocked."
  open-locked: "{thing} [are] locked."
  lock-no-keyhole: "You find no keyhole in {thing}."
  lock-no-key: "You have no key for {thing}."
  door-needed-in-fight: "Someone is fighting there, and may need that way out."

  # Shops.
  shop-none-here: "There is no shop here. `guide shop` shows the way to one."
  shop-in-fight: "You can't trade in a fight."
  buy-too-few-coins: "{item} [cost] {price}, and you have {coins}."
  sell-not-empty: "Empty {item} first."
  sell-worthless: "{keeper} [have] no use for {item}."
