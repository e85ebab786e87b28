"""What the scripted player types during an ordinary fight, from what its client is sent."""

POISE_FOR_AN_ANSWER = 2


class Turns:
    def __init__(self, console, plan):
        self.console, self.plan = console, plan
        self.sees_an_opening = False
        console.readers.append(self._read)

    def _read(self, text):
        if "wide open!" in text or " footing." in text:
            self.sees_an_opening = text.rfind("wide open!") > text.rfind(" footing.")

    def next_command(self, usual_aggression):
        """Return what to type now, if anything."""
        windups = self.console.gmcp.get("Combat.Windups", {}).get("windups", ())
        windup = next((each for each in windups if each["you"]), None)
        if windup and (answer := self._answer(windup)):
            return None if windup["ready"] else answer
        aggression = 100 if self.sees_an_opening else usual_aggression
        if aggression != self.console.gmcp["Char.Status"]["aggression"]:
            return f"aggression {aggression}"
        return None if windup else self._paid_attack()

    def _answer(self, windup):
        if windup["kind"] == "shell":
            return None if self.plan.spell else "hold"
        unanswered = windup.get("unanswered", 0)
        best = min(windup.get("prices", ()), key=lambda price: price["damage"], default=None)
        return best["command"] if best and best["damage"] < 0.8 * unanswered else None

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
