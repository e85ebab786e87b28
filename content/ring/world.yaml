# One boss under every house rule. docs/builders/house-rules.md shows how each way of playing fares.
name: The Ring
start: ring/gate
greeting: Talk to the marshal, who will make you fit for the ring.
