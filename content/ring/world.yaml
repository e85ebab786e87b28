# One boss under every house rule. docs/builders/house-rules.md shows how each way of playing fares.
name: The Ring
start: ring/gate
greeting: Talk to the marshal, who will make you fit for the ring.
tables:
  moves: {chance: 70}
  stakes: {most_drained: 100%}    # or bleeding would make the neck the one right aim
builds:
  plated:
    description: It trusts to its armor, so it is no easier to hit when it presses, nor when it is hurt.
    pdr: 18%
    weapon: 20%
