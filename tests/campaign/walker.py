"""Getting about: looking at each room, greeting whoever beckons, and drawing the map."""

from tests.campaign import screens
from tests.campaign.explored_map import ExploredMap


class Walker:
    def __init__(self, console, fighter, shopper):
        self.console, self.fighter, self.shopper, self.explored_map = (
            console,
            fighter,
            shopper,
            ExploredMap(),
        )
        self.levels = {}
        """Of each being looked at; None for one that cannot be fought."""
        self.lairs = {}
        """By room: the boss there."""
        self.explored = []
        """Areas, the newest last."""

    def _note_room(self, text):
        console = self.console
        beings = screens.beings(text)
        place = self.explored_map.note(console.room, beings, console.seconds)
        for being in dict.fromkeys(beings):
            if being not in self.levels and not console.fighting:
                self._study(being)
        for command in screens.quest_hints(text):
            console.type(command)
        return place

    def _study(self, being):
        text = self.console.type(f"look {being}")
        if "`list` shows" in text:
            self.shopper.trade()
        if "You see no" not in text:
            self.levels[being] = screens.level(text)

    def look(self):
        return self._note_room(self.console.type("look"))

    def step(self, move):
        """Make one move, and return whether it led where it should. A fight may end anywhere."""
        console = self.console
        goal = self.explored_map.ways_from(console.room["num"]).get(move)
        with console.busy("walking"):
            text = console.type(move)
        if "Exits:" in text and console.can_see:
            self._note_room(text)
        if console.fighting or console.room["num"] != goal:
            self.recover()
        return console.room["num"] == goal

    def recover(self):
        self.fighter.fight_on()
        self.shopper.loot()
        self.fighter.rest()
        self.look()

    def follow(self, question, read_moves):
        while not all(map(self.step, read_moves(self.console.type(question)))):
            pass

    def routes(self):
        if self.console.room["num"] not in self.explored_map.places:
            self.look()
        return self.explored_map.routes(self.console.room["num"])

    def go(self, room, short_by=0):
        """Walk toward a room, and return the moves that are left."""
        while len(route := self.routes()[room]) > short_by:
            all(map(self.step, route[: len(route) - short_by]))
        return route

    def explore(self, area):
        """Enter every room but those behind doors, and those where the journal says a boss is."""
        console = self.console
        while unentered := self.explored_map.unentered(area) - set(self.lairs):
            room = next(room for room in self.routes() if room in unentered)
            for move in self.go(room, short_by=1):
                if boss := self._boss_among(screens.beings(console.type(f"look {move}"))):
                    self.lairs[room] = boss
                else:
                    self.step(move)
        self.explored_map.note_waypoints(screens.waypoints(console.type("travel")))
        self.explored.append(area)

    def _boss_among(self, beings):
        named = list(filter(screens.has_own_name, beings))
        journal = screens.quests(self.console.type("quests")) if named else ()
        guardians = {quest.quarry for quest in journal if quest.is_for_a_waystone}
        return next((being for being in named if being.lower() in guardians), None)
