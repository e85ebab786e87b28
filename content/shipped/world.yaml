# A world is this file and the zones beside it. Races, skills, spells and tables come from the base.
name: Losttrail
# The greeting is sent before a client tells its width, so short lines suit narrow screens.
greeting: |
  The road over the mountains is gone.

  Someone ought to ask why.
start: town/square
recall: town/shrine

# The opening. A lesson lasts until the player uses the command in `until`, or wins a fight if that
# is `victory`. Where it names a `room`, the game tells the player the way.
lessons:
  first-fight:
    says: Rats are in the inn's barley. Go down to the cellar and `kill rat`.
    until: victory
    room: cellar/stairs
  odds:
    says: >-
      You need never fight blind. Type `odds rat` to see your exact chances before the first blow.
    until: odds
    room: cellar/store
  aim:
    says: >-
      An aimed blow is harder to land, but it can stun, fell or disarm. Type `aim head`.
    until: aim
  aimed-fight:
    says: Now `kill rat` with it. Afterwards, `why` takes any swing apart.
    until: victory
    room: cellar/store
  shell:
    says: >-
      Aggression trades your defense for offense, and a shell takes all the offense you have. Type
      `aim none` and `aggression 90`, then `kill beetle`.
    until: victory
    room: cellar/cistern
  guard:
    says: >-
      A hog is easy to hit and hits back very hard. Get behind your guard with `aggression 20`, and
      `sit` until you are healed before you `stand` and take one on.
    until: aggression
    room: cellar/breach
  tactic:
    says: >-
      Standing orders act faster than you can type. Give yourself one with `tactic flee below 20%`.
    until: tactic
  train:
    says: >-
      You start with 4 training points, and each level brings more. Visit Sergeant Brack and
      `train attack`. A priest trains divine instead, and a mage ambient.
    until: train
    room: town/yard
  guide:
    says: >-
      `aggression 50` suits most foes, and the first waystone of the lost Trail is somewhere under
      the inn. Type `guide` now, and whenever you wonder where to go next.
    until: guide
