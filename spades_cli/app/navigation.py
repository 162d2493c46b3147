"""This module says which typed command opens which screen, such as `stats` or `replay`.

It also builds the `Context` objects that say which screens a user may open. Each screen is imported
only when it is opened, so that the program starts quickly.
"""

from functools import cache, partial

from spades_cli.app.keywords import Keyword
from spades_cli.app.screen import Context, Navigation, Opener, Push, Screen, Switch, no_log
from spades_cli.errors import SpadesError
from spades_cli.game.seating import PEOPLE, Level
from spades_cli.records.presets import presets
from spades_cli.store.log import DAILY, PAD, Log
from spades_cli.store.settings import SETTINGS, Settings, save_setting


def owners_context(
    settings: Settings, line_mode: bool = False, at_terminal: bool = True, log: Log | None = None
) -> Context:
    """Return a `Context` that gives full access, for the person who runs the program.

    That person may open every screen and use the log, which is the database of saved matches. If no
    log is given, their usual one is opened when it is first needed.
    """
    return Context(
        settings,
        line_mode,
        at_terminal,
        is_owner=True,
        log=cache(lambda: log or Log()),
        openers=OPENERS,
        open_review=OPENERS[Keyword.OPEN_REVIEW],
        own_settings=SETTINGS,
        save_setting=save_setting,
    )


def confined(context: Context) -> Context:
    """Return a restricted `Context`, in which the settings are the only other screen on offer.

    The database of saved matches cannot be used from it either.
    """
    only_settings: dict[Keyword, Opener] = {Keyword.SETTINGS: _settings}
    return context._replace(log=no_log, openers=only_settings, open_review=None, shared_pads=None)


def _home(context: Context, _: str) -> Navigation:
    from spades_cli.app.home import HomeScreen

    return Push(HomeScreen(context))


def _settings(context: Context, change: str) -> Navigation:
    from spades_cli.app.settings import SettingsScreen

    (screen := SettingsScreen(context)).change(change)
    return Push(screen)


def _setup(context: Context, change: str) -> Navigation:
    from spades_cli.app.play.new_match import NewMatchScreen
    from spades_cli.app.play.screen import PlayScreen
    from spades_cli.app.play.setup import Setup

    setup = Setup.from_settings(context.settings)
    screen = NewMatchScreen(context, setup, partial(PlayScreen.start, context))
    return screen.change(change, screen) or Push(screen)


def screen_of_match(context: Context, match_id: int) -> Screen:
    """Return the screen that goes on with a saved match, score pad or daily deal."""
    log = context.log()
    if (origin := log.origin(match_id)) == PAD:
        from spades_cli.app.pad.screen import PadScreen
        from spades_cli.app.pad.session import PadSession

        return PadScreen(context, PadSession(log, match_id))
    if origin == DAILY and (day := log.timeline(match_id).start.day):
        from spades_cli.app.daily.screen import screen_of_day

        return screen_of_day(context, day)
    from spades_cli.app.play.screen import PlayScreen

    return PlayScreen.of(context, match_id)


def _pad(context: Context, which: str) -> Navigation:
    from spades_cli.app.pad.screen import PadScreen, last_pad, new_pad, pad_to_go_on_with
    from spades_cli.app.pad.session import PadSession

    if which.isdecimal():
        return Switch(PadScreen(context, PadSession(context.log(), int(which))))
    if not which:
        return Switch(pad_to_go_on_with(context))
    screen = new_pad(context, last_pad(context))
    return Push(screen) if which.lower() == "new" else screen.answer(which)


def _standings(context: Context, _: str) -> Navigation:
    from spades_cli.app.pad.standings import StandingsScreen

    return Push(StandingsScreen(context))


def _daily(context: Context, when: str) -> Navigation:
    from spades_cli.app.daily.day import read_day
    from spades_cli.app.daily.screen import screen_of_day

    return Switch(screen_of_day(context, read_day(when)))


def _compare(context: Context, code: str) -> Navigation:
    from spades_cli.app.daily.comparison import comparison

    return Push(comparison(context, code))


def _match(context: Context, which: str) -> Navigation:
    from spades_cli.app.play.screen import PlayScreen
    from spades_cli.app.play.setup import Setup

    if which.isdecimal():
        return Switch(screen_of_match(context, int(which)))
    if not which and (unfinished := context.log().resumable()):
        return Switch(PlayScreen.of(context, unfinished))
    if which and which not in (*Level, *presets()):
        raise SpadesError(
            "Give a match's number, a level or a preset, like `match 12` or `match hard`."
        )
    chosen = {"level" if which in set(Level) else "rules": which} if which else {}
    settings = context.settings | chosen
    return PlayScreen.start(context, Setup.from_settings(settings))


def _learn(context: Context, course: str) -> Navigation:
    from spades_cli.app.lesson import LessonScreen

    return Push(LessonScreen(context, course))


def _courses(context: Context, _: str) -> Navigation:
    from spades_cli.app.lesson import CoursesScreen

    return Push(CoursesScreen(context))


def _drill(context: Context, theme: str) -> Navigation:
    from spades_cli.app.drill import DrillScreen

    return Push(DrillScreen(context, theme))


def _themes(context: Context, _: str) -> Navigation:
    from spades_cli.app.drill import DrillThemesScreen

    return Push(DrillThemesScreen(context))


def _history(context: Context, which: str) -> Navigation:
    from spades_cli.app.history import HistoryScreen

    return Push(HistoryScreen(context, every=which == "all"))


def _details(context: Context, which: str) -> Navigation:
    from spades_cli.app.history import DetailsScreen

    if not which.isdecimal():
        raise SpadesError("Give a match's number, like `details 12`.")
    return Push(DetailsScreen(context, int(which)))


def _import(context: Context, code: str) -> Navigation:
    from spades_cli.app.importing import ImportScreen

    screen = ImportScreen(context)
    return screen.take_code(code) if code else Push(screen)


def _stats(context: Context, more: str) -> Navigation:
    from spades_cli.app.stats import StatsScreen

    return Push(StatsScreen(context, review_first=more == "review"))


def _replay(context: Context, name: str, review: bool = False) -> Navigation:
    from spades_cli.app.pad.replay import PadReplayScreen
    from spades_cli.app.replay.named_source import source_named
    from spades_cli.app.replay.screen import ReplayScreen
    from spades_cli.app.replay.source import Source, for_the_coach

    source = source_named(context.log, name, with_cards=review)
    if review or isinstance(source, Source):
        return Push(ReplayScreen(context, for_the_coach(source), review))
    return Push(PadReplayScreen(context, source))


def _analyse(context: Context, _: str) -> Navigation:
    from spades_cli.app.analysis.screen import AnalysisScreen
    from spades_cli.records.presets import load_rules
    from spades_cli.records.typed_position import HandSetup

    setup = HandSetup.at_score(load_rules(context.settings["rules"]), {}, PEOPLE)
    # In a terminal, one mistyped word that led elsewhere would lose the hand.
    return Push(AnalysisScreen(context if context.on_page else confined(context), setup))


OPENERS: dict[Keyword, Opener] = {
    Keyword.SETTINGS: _settings,
    Keyword.HOME: _home,
    Keyword.SETUP: _setup,
    Keyword.OPEN_MATCH: _match,
    Keyword.LEARN: _learn,
    Keyword.COURSES: _courses,
    Keyword.DRILL: _drill,
    Keyword.THEMES: _themes,
    Keyword.HISTORY: _history,
    Keyword.DETAILS: _details,
    Keyword.IMPORT: _import,
    Keyword.OPEN_REPLAY: _replay,
    Keyword.OPEN_REVIEW: lambda context, name: _replay(context, name, review=True),
    Keyword.STATS: _stats,
    Keyword.PAD: _pad,
    Keyword.STANDINGS: _standings,
    Keyword.DAILY: _daily,
    Keyword.COMPARE: _compare,
    Keyword.ANALYSE: _analyse,
}
