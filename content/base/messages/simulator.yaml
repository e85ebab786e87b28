messages:
  # Naming the sides.
  simulate-usage: "Name a creature, or two sides. For example: `simulate wolf`, or `simulate warrior:5 wolf aggression 70 sweep`."
  simulate-id-ambiguous: "Several zones have the {noun} `{name}`; write {choices}."
  simulate-unknown-calling: "There is no reference character {name.verbatim}. The callings are {callings}; a race may go first, as in `{example}`."
  simulate-needs-level: "A reference character needs a level, as in `{name}:5`."
  simulate-bad-level: "A level runs from 1 to {most}, as in `{kind}:5`, or is `new`."
  simulate-party-too-large: "A party holds at most {most}."
  simulate-room-misplaced: "`{room}` is a room, which can only be the whole of the second side."
  simulate-room-empty: "There is no one to fight in `{room}`."
  simulate-room-crowded: "`{room}` has {count} creatures; the most is {most}."
  simulate-needs-creature: "`{name}` is a character. Name a creature."
  simulate-protected: "In the game, no one can attack `{creature}`."

  # Options.
  simulate-needs-value: "`{option}` takes a value after it. `help {command}` has examples."
  simulate-needs-number: "`{option}` takes a number after it. `help {command}` has examples."
  simulate-takes-nothing: "`{option}` takes nothing after it. `help {command}` has examples."
  simulate-needs-pair: "`{option}` takes a name and a value, as in `{example}`, not {text.verbatim}."
  simulate-bad-number: "`{name}` takes a number from {least} to {most}, not {text.verbatim}."
  simulate-bad-fights: "The number of fights runs from 1 to {most}."
  simulate-too-many-fights: "Here fights run from 1 to {most}; `losttrail simulate` does more."
  simulate-bad-tactic: "{text.verbatim} is not a tactic: {cause.verbatim}."
  simulate-too-many-tactics: "A character can keep only {most} tactics."
  simulate-no-such-part: "`{foe}` has no {part.verbatim} to aim at. Choose from {choices}."
  simulate-set-needs-creature: "`set` changes a creature, and the second side is a character."
  simulate-answer-needs-player: "Only reflex and attentive play have answers. Add `play reflex`, or use a tactic."

  # Builds that no character could have.
  simulate-build-needs-character: "Only a character can train, carry things or cast beforehand, and the first side has none."
  simulate-rank-out-of-range: "At level {level}, {skill} runs from rank {least} to rank {most}."
  simulate-training-too-dear: "That training takes {cost} points, and a character of level {level} has {points}."
  simulate-load-too-great: "That is more than `{name}` can carry, by weight or by the limit of {most} things."
  simulate-cannot-use: "No one on the first side has the training or the weapon for `{ability}`."
  simulate-cast-not-helpful: "`{spell}` is cast at a foe, so it cannot be cast before the fight. Use a tactic."
  simulate-no-such-potion: "The first side has no potion called {name.verbatim} to quaff. Give it some with `carry`."

  # Running, in the game.
  simulate-busy: "Another simulation is running. Try again when it is done."
  simulate-progress: "Still {stage}..."
  simulate-timed-out: "That was stopped after {seconds} seconds. Ask for fewer fights, or use the command line."
  simulate-process-stopped: "The process that was simulating stopped. Nothing was changed."

  # Tuning.
  tune-usage: "Tune what, to what win rate? For example: `tune wolf 85%`, or `tune king 60% vary damage write`."
  tune-bad-win-rate: "A win rate runs from 1% to 99%, as in `60%`, not {text.verbatim}."
  tune-not-written: "Nothing was written."
  tune-how-to-write: "To make the change: `set {creature} {field} {value}`."
