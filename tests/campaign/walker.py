"""Getting about: looking at each room, greeting whoever beckons, and drawing the map."""

from tests.campaign import screens
from tests.campaign.chart import Chart


class Walker:
    def __init__(self, seat, fighter, keeper):
        self.seat, self.fighter, self.keeper, self.chart = seat, fighter, keeper, Chart()
        self.levels = {}
        """Of each being looked at; None for one that cannot be fought."""
        self.lairs = {}
        """By room: the boss there."""
        self.explored = []
        """Areas, the newest last."""

    def _note_room(self, text):
        seat = self.seat
        beings = screens.beings(text)
        place = self.chart.note(seat.room, beings, seat.seconds)
        for being in dict.fromkeys(beings):
            if being not in self.levels and not seat.fighting:
                self._study(being)
        for command in screens.beckonings(text):
            seat.type(command)
        return place

    def _study(self, being):
        text = self.seat.type(f"look {being}")
        if "`list` shows" in text:
            self.keeper.trade()
        if "You see no" not in text:
            self.levels[being] = screens.level(text)

    def look(self):
        return self._note_room(self.seat.type("look"))

    def step(self, move):
        """Returns whether it led where it should; a fight may end anywhere."""
        seat = self.seat
        goal = self.chart.ways_from(seat.room["num"]).get(move)
        with seat.busy("walking"):
            text = seat.type(move)
        if "Exits:" in text and seat.can_see:
            self._note_room(text)
        if seat.fighting or seat.room["num"] != goal:
            self.recover()
        return seat.room["num"] == goal

    def recover(self):
        self.fighter.fight_on()
        self.keeper.loot()
        self.fighter.rest()
        self.look()

    def follow(self, question, read_moves):
        while not all(map(self.step, read_moves(self.seat.type(question)))):
            pass

    def routes(self):
        if self.seat.room["num"] not in self.chart.places:
            self.look()
        return self.chart.routes(self.seat.room["num"])

    def go(self, room, short_by=0):
        """Returns the moves that are left."""
        while len(route := self.routes()[room]) > short_by:
            all(map(self.step, route[: len(route) - short_by]))
        return route

    def explore(self, area):
        """Enter every room but those behind doors, and those where the journal says a boss is."""
        seat = self.seat
        while unentered := self.chart.unentered(area) - set(self.lairs):
            room = next(room for room in self.routes() if room in unentered)
            for move in self.go(room, short_by=1):
                if boss := self._boss_among(screens.beings(seat.type(f"look {move}"))):
                    self.lairs[room] = boss
                else:
                    self.step(move)
        self.chart.note_waypoints(screens.waypoints(seat.type("travel")))
        self.explored.append(area)

    def _boss_among(self, beings):
        named = list(filter(screens.has_own_name, beings))
        journal = screens.quests(self.seat.type("quests")) if named else ()
        guardians = {quest.quarry for quest in journal if quest.is_for_a_waystone}
        return next((being for being in named if being.lower() in guardians), None)
