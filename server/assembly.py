"""Creates the parts of a running game, and connects them to each other.

No part is given the whole `Game`: only the code that starts and stops the game holds it.
"""

import time
from collections.abc import Callable
from functools import partial

import structlog

from combat.dice import Dice
from content.catalog.catalog import Catalog
from content.schema.values import TICKS_PER_SECOND
from server.accounts.idle_connections import IdleReaper
from server.accounts.login import Login
from server.accounts.password_checks import PasswordChecks
from server.accounts.passwords import Passwords
from server.accounts.sanctions import ContactRules, Sanctions
from server.accounts.sign_up import SignUps
from server.accounts.staff import Staff
from server.accounts.throttles import Throttles
from server.building import work_status
from server.building.service import BuildService
from server.commands.dispatch import Dispatcher
from server.commands.framework.table import CommandTable
from server.commands.help.help_pages import Manuals
from server.game import character_rows, tutorial, zone_access
from server.game.background_tasks import BackgroundTasks
from server.game.checkpoints import Checkpoints
from server.game.game_time import GameTime
from server.game.mssp import MsspReporter
from server.game.old_format_backfill import date_ignored_names
from server.game.panels import Panels
from server.game.roster import Roster
from server.game.session import SessionTools
from server.game.sessions import Sessions
from server.game.shutdown import Shutdown
from server.game.ticker import Ticker, run_checkpoints
from server.game.world_identity import WorldIdentityKeeper
from server.handover.game_snapshot import GameSnapshotter
from server.handover.handover import Handover
from server.handover.reattach import SessionRestorer
from server.operations.backups import Backups
from server.operations.event_log import EventLog
from server.operations.last_save import LastSave
from server.operations.reports import Reports
from server.operations.status import StatusReporter
from server.plugins.host import GamePluginHost
from server.screen.fact_batcher import FactBatcher
from server.screen.fights.recaps import Recaps
from server.screen.narrator import Narrator
from server.screen.outbox import Outbox
from server.settings import Settings
from server.store.outage_saver import OutageSaver
from server.store.store import Store
from server.wire import Start, ToGateway
from server.workshop.visits import Workshop
from world.characters.instance_members import forget_character
from world.model.facts.characters import SafeToLeave
from world.model.facts.places import Arrived
from world.plugins.stored import schedule_plugin_timers
from world.plugins.transaction import PluginFault
from world.runtime.startup import start_world
from world.stories import leaderboard

log = structlog.get_logger()


def _log_fault(fault: Exception) -> None:
    if isinstance(fault, PluginFault):
        log.error("plugin_failed", plugin=fault.plugin, exc_info=fault)
    else:
        log.error("listener_failed", exc_info=fault)


class Game:
    """All the parts of a running game. Commands ask for these parts by type."""

    def __init__(
        self,
        settings: Settings,
        catalog: Catalog,
        store: Store,
        commands: CommandTable,
        passwords: Passwords | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.settings = settings
        self.store = store
        self.commands = commands
        self.opening = opening = store.startup_state()
        self.world = world = start_world(catalog, Dice(settings.seed), on_fault=_log_fault)
        world_identity = WorldIdentityKeeper(settings, world)
        world_identity.check(opening, store)
        self.time = GameTime(world, clock)
        self.tasks = BackgroundTasks()
        self.outbox = Outbox()
        self.checkpoints = checkpoints = Checkpoints(world, store)
        checkpoints.sources.append(world_identity.add_to)
        self.roster = roster = Roster(settings, world, store, checkpoints)
        self.shutdown = Shutdown(roster, self.time, self.tasks)
        self.stopping = self.shutdown.stopping

        self.passwords = passwords or Passwords()
        self.sanctions = Sanctions(opening.sanctions, checkpoints, self.time)
        self.contact_rules = ContactRules(roster, self.sanctions)
        self.plugin_host = GamePluginHost(world, roster, self.contact_rules, self.time)
        world.plugin_host, catalog.base.registry.on_fault = self.plugin_host, _log_fault
        self.staff = Staff(opening, roster, checkpoints, self.shutdown, self.time)
        self.reports = Reports(opening, checkpoints, self.staff, self.time)
        self.event_log = EventLog(settings, world, roster, checkpoints, self.time)
        checkpointer = checkpoints.checkpointer
        self.outage_saver = OutageSaver(store, checkpointer)
        self.backups = Backups(
            settings, store, checkpointer, self.outage_saver, roster, self.staff, self.time
        )
        self.last_save = LastSave(roster, checkpointer, self.outage_saver, self.backups)
        self.throttles = Throttles()
        self.password_checks = PasswordChecks(settings, self.passwords, self.throttles, self.time)
        sign_ups = SignUps(settings, world, roster, self.passwords, self.throttles, self.time)
        self.login = Login(
            world, roster, sign_ups, self.password_checks, self.sanctions, self.staff
        )
        self.build_service = BuildService(settings, world, roster, self.staff, self.tasks)
        self.workshop = Workshop(self.build_service, self.sanctions, self.time)
        self.login.enter_workshop = self.workshop.enter

        self.dispatcher = Dispatcher(commands, roster, self.staff)
        tools = SessionTools(
            world,
            self.outbox,
            self.tasks,
            self.time,
            self.dispatcher.run_line,
            settings.queued_lines,
            settings.commands_per_second,
        )
        self.sessions = Sessions(
            tools, roster, self.login.check_new_address, self.staff.write_to_admins
        )
        self.idle_reaper = IdleReaper(
            settings, self.sessions, self.login, self.throttles, self.time
        )
        self.sessions.greet = self.idle_reaper.greet
        self.receive = self.sessions.receive
        self.wording_dice = Dice(settings.seed)
        self.narrator = Narrator(world, roster.views, self.wording_dice)
        self.recaps = Recaps(world)
        reporters = self.recaps.record, self.narrator.narrate
        self.fact_batcher = FactBatcher(self.outbox, reporters, world.events.on_fault)
        self.ticker = Ticker(world, self.sessions, self.fact_batcher, self.outbox)
        self.status = StatusReporter(
            world,
            roster,
            self.sessions,
            self.ticker,
            checkpointer,
            self.outage_saver,
            self.time,
            self.backups,
        )
        self.mssp_reporter = MsspReporter(world, self.outbox, self.time.started_at)
        self.manuals = Manuals()
        self.panels = Panels(
            roster,
            lambda role: commands.in_world(world.base).names_open_to(role),
            commands.password_commands,
        )
        self.outbox.report_panels = self.panels.report

        self.dispatcher.bind_services(vars(self).values())
        self._subscribe()
        character_rows.resume_world(world, opening, self.time.now())
        self.plugin_host.resume(opening.world_values)
        schedule_plugin_timers(world)
        self.event_log.note_items_lying()

    def _subscribe(self) -> None:
        world, roster, ticker = self.world, self.roster, self.ticker
        world.events.listen_to_all(self.fact_batcher.add)
        world.events.listen(tutorial.FACT_TYPES, partial(tutorial.on_fact, world, roster.by_id))
        world.events.listen(EventLog.HEARD, self.event_log)
        world.events.listen(GamePluginHost.OUTPUT, self.plugin_host.show)
        world.events.listen([SafeToLeave], roster.log_out_when_safe)
        world.events.listen([Arrived], partial(zone_access.watch_arrivals, world, roster.by_id))
        self.checkpoints.failure_listeners.append(self.staff.report_saving_state)
        self.checkpoints.sources += self.event_log.add_to, self.plugin_host.add_to
        self.staff.admin_notices += (
            self.reports.show_login_notices,
            self.backups.show_login_notices,
        )
        self.login.listeners += (
            partial(date_ignored_names, self.time),
            self.event_log.note_login,
            work_status.show_login_notices,
        )
        roster.name_listeners += (
            self.sanctions.forget,
            self.plugin_host.forget,
            self.build_service.forget,
            self.event_log.note_name_is_free,
            partial(leaderboard.remove_name, self.world),
            partial(forget_character, self.world),
        )
        ticker.every(1, self.outbox.watchers.begin_tick)
        ticker.every(1, self.time.run_due)
        ticker.every(1, self.recaps.store_next)
        ticker.every(1, self.narrator.summaries.flush_overdue)
        ticker.every(TICKS_PER_SECOND, self.mssp_reporter.send_if_changed)
        ticker.every(TICKS_PER_SECOND, self.build_service.preload_for_staff)
        ticker.every(5 * TICKS_PER_SECOND, self.idle_reaper.close_idle_connections)
        ticker.every(60 * TICKS_PER_SECOND, self.workshop.close_idle_visits)
        ticker.every(60 * TICKS_PER_SECOND, self.event_log.prune_old_entries)

    def connect(self, deliver: Callable[[list[ToGateway]], None]) -> None:
        """Start sending the game's output to the gateway through `deliver`."""
        self.outbox.connect(deliver)
        self.mssp_reporter.send_if_changed()

    def resume(self, start: Start) -> str:
        """Take over from the previous game process, and return any note for the admins."""
        note = self._handover().receive(start)
        self.build_service.enforce_draft_access()
        schedule_plugin_timers(self.world)
        return note

    async def hand_over(self) -> bytes:
        """Save and halt the game, and return a snapshot for the next game process.

        If this raises OperatorError, the game has not halted and play goes on.
        """
        snapshot = await self._handover().give()
        await self.halt()
        self.outbox.send_everything()
        return snapshot

    def _handover(self) -> Handover:
        world, roster, sessions = self.world, self.roster, self.sessions
        snapshotter = GameSnapshotter(
            world,
            roster,
            self.narrator.summaries,
            self.recaps,
            self.wording_dice,
            self.event_log,
            self.time,
            self.tasks,
            self.staff,
            self.shutdown,
            self.throttles,
            self.build_service,
        )
        restorer = SessionRestorer(world, roster, sessions, self.login)
        checkpointer = self.checkpoints.checkpointer
        return Handover(
            roster, sessions, self.ticker, checkpointer, self.build_service, snapshotter, restorer
        )

    def start_background_tasks(self) -> None:
        """Start the background tasks: ticks, checkpoints, rescue files and daily backups."""
        self.tasks.start(self.ticker.run())
        self.tasks.start(run_checkpoints(self.roster))
        self.tasks.start(self.outage_saver.run())
        self.tasks.start(self.backups.run_daily())
        self.tasks.start(self.build_service.finish_interrupted_edit())

    async def halt(self) -> None:
        """Stop taking input, and cancel every background task."""
        self.stopping.set()
        self.sessions.pause()
        await self.tasks.cancel_all()
        self.checkpoints.stop_time()
        self.passwords.close()
        self.build_service.worker.close()
        self.workshop.charts.worker.close()
