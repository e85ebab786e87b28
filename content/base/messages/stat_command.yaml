messages:
  # The phrases in the tables of `stat`.
  stat-buys-only: "buys only"
  stat-spawned-in: "in {room}"
  stat-spawned-once: "once; it does not come back"
  stat-definition-gone: "gone; the item returns with it"
  stat-defined-in-base: "the base"
  stat-exit-to-draft: "{room}, once that draft is opened"
  stat-exit-with-door: "{room}, by {door}: {state}; {lock}"
  stat-lock-with-key: "starts {state}, key {key}, resets after {time}"
  stat-lock: "starts {state}, resets after {time}"
  stat-quest-under-way: "under way"
  stat-flag-set-for: "set, for {time} more"
  stat-shared-flag: "a flag for the whole world"
  stat-player-flag: "a flag for each player"
  stat-maneuver: "a maneuver"
  stat-move: "a move"

  # The phrases in the tables of `stat`.

  # The phrases in the tables of `stat`.
