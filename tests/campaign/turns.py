"""What the scripted player types during a fight, from what its client is sent."""

# A wind-up is worth answering if it would take more than this share of the health that is left.
BLOW_TO_ANSWER = 0.3
POISE_FOR_AN_ANSWER, POISE_WANTED = 2, 4
CAREFUL, BOLD, ALL_OUT = 0, 70, 100
"""A boss punishes a long stay above BOLD."""


class Turns:
    def __init__(self, console, plan):
        self.console, self.plan = console, plan
        self.sees_an_opening = False
        console.readers.append(self._read)

    def _read(self, text):
        if "wide open!" in text or " footing." in text:
            self.sees_an_opening = text.rfind("wide open!") > text.rfind(" footing.")

    def next_command(self, usual_aggression):
        """Return what to type now, if anything. Against a boss there is no usual aggression."""
        windups = self.console.gmcp.get("Combat.Windups", {}).get("windups", ())
        windup = next((each for each in windups if each["you"]), None)
        if windup and (answer := self._answer(windup, usual_aggression is None)):
            return None if windup["ready"] else answer
        aggression = self._aggression(usual_aggression, windup)
        if aggression != self.console.gmcp["Char.Status"]["aggression"]:
            return f"aggression {aggression}"
        return None if windup else self._paid_attack()

    def _answer(self, windup, is_boss):
        if windup["kind"] == "shell":
            return None if self.plan.spell else "hold"
        unanswered = windup.get("unanswered", 0)
        if is_boss and unanswered < BLOW_TO_ANSWER * self.console.vitals["hp"]:
            return None
        best = min(windup.get("prices", ()), key=lambda price: price["damage"], default=None)
        return best["command"] if best and best["damage"] < 0.8 * unanswered else None

    def _aggression(self, usual, windup):
        is_opening_near = windup and windup["seconds"] <= 3 and windup["kind"] != "shell"
        if self.sees_an_opening or (usual is None and is_opening_near):
            return ALL_OUT
        if usual is not None:
            return usual
        return CAREFUL if self._poise < POISE_WANTED else BOLD

    def _paid_attack(self):
        """Return the best attack that is ready, in an opening or with poise to spare."""
        moves = {move["id"]: move for move in self.console.gmcp["Char.Moves"]["moves"]}
        move = moves.get(self.plan.paid_attack)
        if not move or move["seconds"]:
            return None
        spare = self._poise - move["cost"]["poise"]
        return move["id"] if spare >= (0 if self.sees_an_opening else POISE_FOR_AN_ANSWER) else None

    @property
    def _poise(self):
        meters = self.console.gmcp["Char.Meters"]["meters"]
        return next(meter["now"] for meter in meters if meter["id"] == "poise")
