"""Seeded expeditions, written down gesture by gesture, so that no change in play goes unseen.

They record what Wayworn does, where the rule cases say what it should do. After a change that you
mean, write them again and read the difference: uv run python -m tests.campaign.long_play
"""

import os
import random
import tempfile
from contextlib import closing
from pathlib import Path
from zlib import crc32

from msgspec.structs import replace

from tests.helpers import adding, at, corrected, fields, seeded, untimed
from tracker.campaign import as_before, files, periods
from tracker.campaign.campaign import Campaign
from tracker.campaign.players_view import PlayersFeed
from tracker.campaign.summarising import Request, summary_of
from tracker.engine.errors import Refused
from tracker.engine.model import commands as do
from tracker.engine.model.calendar import GREGORIAN, Date
from tracker.engine.model.house_rules import BonusTable, Recovery, TravelDice
from tracker.engine.model.land import Camp, Way
from tracker.engine.model.state import Stat, Status
from tracker.engine.model.trips import Trip
from tracker.engine.odds.forecast import forecast, risks_today
from tracker.engine.progress import finish
from tracker.engine.travel import playing_days
from tracker.engine.travel.arrival import arrival_by, days_of
from tracker.engine.travel.day_choices import Activity
from tracker.engine.travel.routes import Leg, Route, Unit
from tracker.exports.excerpt import Excerpt, FoldedLines
from tracker.storage.codec import to_json
from tracker.text.fit_table import fit_table
from tracker.text.previews.action_result import action_result
from tracker.text.route_summary import route_facts, route_headline
from tracker.text.spans import plain

FOLDER = Path(__file__).parent.parent / "fixtures" / "long-play"
SEEDS, EVENINGS, GESTURES = range(24), 4, 35
PARTY = (
    {"name": "Ada", "max_hp": 44, "level": 6, "str": 18, "str_percentile": 76, "dex": 9, "con": 15},
    {"name": "Bram", "max_hp": 21, "level": 3, "str": 12, "dex": 16, "con": 7, "gear": True},
    {"name": "Cato", "max_hp": 12, "level": 2, "str": 3, "dex": 13, "con": 12},
    {"name": "Dov", "max_hp": 30, "level": 1, "str": 10, "dex": 4, "con": 18, "gear": True},
    {"name": "Mule", "max_hp": 9},
)
PLACES = "", "the Ford", "the Tower", "Saltmarsh"


def steady(figure):
    """Written alike on every processor, whose last digits would decide a half."""
    return f"{round(figure, 9):.4g}"


def words_in(parts):
    for part in filter(None, parts):
        is_fold = isinstance(part, FoldedLines)
        yield [plain(part.line.spans), *words_in(part.inside)] if is_fold else plain(part.spans)


class NotedDice:
    """Seeded dice that keep what a table with its own would have been asked."""

    def __init__(self, seed):
        self.asked, self._dice = [], seeded(seed)

    def roll(self, asks):
        self.asked.append(asks)
        return self._dice.roll(asks)


class SeededGM:
    """Makes each gesture in a plausible way, and is sometimes refused."""

    def __init__(self, campaign, seed):
        self.campaign, self.chance, self.dice = campaign, random.Random(seed), NotedDice(seed)
        self.lines, self.feed = [], PlayersFeed(campaign)
        self.shown = []  # all else that the gesture has put before the GM

    def pick(self, *options):
        return self.chance.choice(options)

    def seldom(self):
        return self.chance.random() < 0.25

    def new_id(self):
        return f"g{len(self.lines)}"

    def who(self):
        return self.pick(*self.campaign.state.members).id

    def some(self):
        return tuple(dict.fromkeys(self.who() for _ in range(self.pick(1, 1, 2, 3))))

    def amount(self):
        return self.pick(1, 2, 3, 5, 8, 13, 16, do.Throw(2, 6, 1))

    def weather(self):
        return self.pick(None, None, self.pick(*self.campaign.land.weathers))

    def blow(self):
        for_all, stats = self.seldom(), self.pick((), (), (Stat.STR,), (Stat.DEX, Stat.CON))
        everyone = [member.id for member in self.campaign.state.everyone]
        targets = (
            do.Target(who, self.seldom(), stats) for who in (for_all and everyone) or self.some()
        )
        how = {"wear": self.seldom() and self.seldom(), "cause": self.pick("", "ogre", "ghouls")}
        return do.Hit(
            self.new_id(), tuple(targets), self.amount(), bool(stats), **how, for_all=for_all
        )

    def healing(self):
        aid = do.Aid(self.who(), self.pick(*do.Remedy), self.pick(0, 1))
        wear = self.pick(None, None, 4, do.Throw(1, 6, 1), do.Throw(1, 8))
        magic = do.Magic(self.who(), self.pick(*do.Source), self.pick((), (Stat.STR,)), wear)
        ending = do.EndFight((aid,) if self.seldom() else ())
        return self.pick(aid, magic, magic, ending, ending, do.GiveBack(self.some(), self.amount()))

    def condition(self):
        name, other = self.pick("rot", "charmed"), self.pick("rot", "charmed")
        drain = ((self.pick(*Stat), self.pick(2, do.Throw(1, 4))),) if self.seldom() else ()
        time = self.pick(None, 2, 7, 30, do.Throw(1, 4)), self.pick(*do.TimeUnit)
        giving = do.GiveCondition(self.some(), name, *time, self.seldom(), drain, self.seldom())
        changing = replace(giving, members=giving.members[:1], replaces=other)
        return self.pick(giving, giving, changing, do.EndCondition(self.some(), name))

    def change_of_member(self):
        who, number = self.who(), self.pick("hp", "max_hp", "wear", "str", "con", "dex_lost")
        status = fields({"status": self.pick(*Status, *[Status.TRAVELLING] * 4)})
        return self.pick(
            *[do.EditMember(self.new_id(), who, status, cause=self.pick(None, "venom"))] * 4,
            do.EditMember(self.new_id(), who, fields({number: self.pick(1, 2, 9, 18)})),
            do.EditMember(self.new_id(), who, {}, fields({number: self.pick(-3, 2)})),
            do.ChangeLevel(who, self.pick(3, do.Throw(1, 8)), self.pick(1, 2), self.seldom()),
            do.AddMember(self.new_id(), fields({"name": "Guard", "max_hp": 6, "con": 10})),
        )

    def time_or_bookkeeping(self):
        day, away = self.campaign.state.day, Status.AWAY
        apart = tuple(m.id for m in self.campaign.state.members if m.status is away)
        march = self.pick(None, do.March(self.pick(*self.campaign.land.terrains)))
        return self.pick(
            *(do.PassTime(self.pick(1, 3)), do.PassTime(turns=self.pick(1, 4)), do.Sleep()),
            *[do.Meanwhile(apart[: self.pick(1, 3)], march, do.Night(self.pick(*Camp)))] * 2,
            do.AddReminder(self.new_id(), day + self.pick(1, 4), "rent", self.pick(0, 3), True),
            do.AddTurnReminder(self.new_id(), self.pick(2, 6), "torch", self.seldom()),
            do.ChangeRations(self.pick(-4, 20, do.Throw(1, 6)), True),
            *(do.AddNote("a silver crown", not self.seldom()), do.Arrive(self.pick(*PLACES[1:]))),
            *(
                do.RollWeather(),
                do.SetDay(day + self.pick(1, 9)),
                do.SortParty(self.pick(*do.SortKey)),
            ),
        )

    def command(self):
        kinds = self.blow, self.healing, self.condition, self.change_of_member
        return self.pick(*kinds, self.healing, self.time_or_bookkeeping, self.time_or_bookkeeping)()

    def play(self):
        return self.campaign.do(self.command(), dice=self.dice)

    def choose(self):
        campaign, land = self.campaign, self.campaign.land
        if not campaign.state.marched:
            campaign.choose(campaign.choices_for(self.pick(*Activity, Activity.MARCH)))
        offered = {
            "terrain": self.pick(*land.terrains),
            "way": self.pick(*Way),
            "camp": self.pick(*Camp),
            "weather": self.weather(),
            "where": self.pick(*PLACES),
            "days": self.pick(1, 2, 4),
            "lodging": self.seldom(),
            "until_whole": self.seldom(),
            "physician": self.seldom(),
            "miles": self.pick(None, 7),
            "broken": self.seldom(),
            "up": self.some()[1:],
        }
        picked = replace(campaign.choices, **{k: v for k, v in offered.items() if self.seldom()})
        picked = picked.without_options(campaign.state) if self.seldom() else picked
        campaign.choose(campaign.choices.with_picks(picked, campaign.state))

    def travel(self, plan, *arguments):
        campaign = self.campaign
        plan = plan(campaign.choices, campaign.state, *arguments, campaign.calendar)
        return finish(campaign.run(plan, self.dice))

    def resolve(self):
        self.choose()
        days = playing_days.chosen_days(self.campaign.choices, self.campaign.state)
        return self.travel(playing_days.resolve, Trip.of(self.new_id(), days))

    def march_only(self):
        return self.travel(playing_days.march_only, self.new_id())

    def carry_on(self):
        return self.travel(playing_days.carry_on)

    def give_up(self):
        if self.campaign.choices.gives_up_destination(self.campaign.state):
            return self.campaign.do(do.GiveUpDestination())
        return self.campaign.choose(self.campaign.choices.giving_up(self.campaign.state))

    def leg(self):
        length, unit = self.pick((1, Unit.DAYS), (2, Unit.DAYS), (20, Unit.MILES), (3, Unit.HEXES))
        terrain = self.pick(
            *self.campaign.land.terrains,
            None if unit is Unit.DAYS else self.campaign.land.terrains[0],
        )
        way, camp, place = self.pick(*Way), self.pick(*Camp), self.pick(*PLACES)
        return Leg(
            length, terrain, way, self.seldom(), self.weather(), camp, unit, place, self.seldom()
        )

    def set_out(self):
        campaign, state = self.campaign, self.campaign.state
        route = Route("Route", tuple(self.leg() for _ in range(self.pick(1, 2, 3))), self.seldom())
        route = route.reversed(state.where) if self.seldom() else route
        days = days_of(route, state, campaign.today)
        arrival = arrival_by(route, state, campaign.calendar, campaign.today)
        odds = finish(forecast(state, days, route.gear_for_all))
        figures = [odds.anyone.value]
        for outlook in odds.outlooks:
            figures += outlook.laid_out.value, *outlook.hp[-1]
        self.shown.append([(steady(o.laid_out.value), o.laid_out.possible) for o in odds.by_risk])
        facts = plain(route_facts(arrival, state, None)).splitlines()
        told = route_headline(arrival, campaign.calendar), *facts, *map(steady, figures)
        self.lines.append(f"  {'; '.join(told)}")
        return self.travel(playing_days.set_out, Trip.of(self.new_id(), days, route.name))

    def correct(self):
        journal = self.campaign.journal
        position, entry = self.pick(
            *list(journal.read(len(PARTY) + 2, journal.end))[-15:] or [(0, None)]
        )
        match command := entry and entry.command:
            case do.Hit():
                command = replace(command, damage=self.amount())
            case do.March():
                command = replace(command, way=self.pick(*Way), where=self.pick(*PLACES))
            case do.GiveCondition():
                command = replace(command, name=self.pick("rot", "mummy rot"))
            case do.AddReminder() | do.SetDay():
                command = replace(command, day=command.day + 1)
            case do.Night():
                command = replace(command, camp=self.pick(*Camp))
            case None:
                return None
        correction = corrected(
            self.campaign, position, self.pick(command, command, None), self.dice
        )
        review = correction.replayed, correction.new_dice, correction.die_standing
        dropped = [why for _, why in correction.dropped]
        self.shown += review, dropped, correction.changed_checks, correction.weather_changes
        return self.campaign.accept(correction)

    def count_lost_day(self):
        return finish(self.campaign.count_lost_day(self.dice))

    def make_a_gesture(self):
        campaign = self.campaign
        gestures = [self.play] * 14 + [self.resolve] * 4 + [self.correct] * 3 + [self.set_out]
        gestures += [self.march_only, campaign.take_back_night, campaign.undo]
        gestures += [campaign.redo] * 6 * bool(campaign.to_redo)
        gestures += [self.count_lost_day] * 3 * campaign.state.lost
        if campaign.choices.days_left(campaign.state):
            gestures += [self.carry_on] * 6 + [self.give_up]
        gesture = self.pick(*gestures)
        try:
            told = self.told(gesture())
        except Refused as refusal:
            told = f"Refused: {refusal}"
        self.lines.append(f"{gesture.__name__} {self.checksum():08x} {told}")

    def told(self, change):
        if change is None:
            return "Nothing."
        self.feed.take_in(change)
        self.shown += change.label, change.start, change.only_adds, change.set_aside
        states = change.before, change.after
        return plain(
            action_result(
                change.label.text, *states, change.played, self.campaign.calendar
            ).sentence
        )

    def checksum(self):
        """Stands for all that the sentence leaves out: the entries, and what the window offers."""
        campaign, journal, state = self.campaign, self.campaign.journal, self.campaign.state
        shown, self.shown, self.dice.asked = [self.shown, self.dice.asked], [], []
        risks = {
            who: steady(risk.value) for who, risk in risks_today(state, campaign.today).items()
        }
        earlier = [
            (
                as_before.hit_points_of_level(m, journal),
                m.own_day and as_before.last_day_of(m, journal),
            )
            for m in state.members
        ]
        latest = [untimed(entry) for _, entry in journal.last(8)]
        magic = list(as_before.usual_magic(journal).items())
        offers = campaign.choices, risks, earlier, magic, fit_table(state, campaign.calendar)
        return crc32(to_json([latest, self.feed.view(), shown, *offers]).encode())

    def tell_the_evening(self):
        campaign, evening = self.campaign, periods.last_evening(self.campaign.journal)
        request = Request(recap=evening, log=evening)
        summary = finish(summary_of(campaign.name, campaign.journal, campaign.calendar, request))
        rows = (" | ".join(row) for row in summary.log.table())
        journal = campaign.journal
        excerpts = [
            list(words_in(Excerpt(journal, evening, with_notes, campaign.calendar, False)))[1:]
            for with_notes in (False, True)
        ]  # without the evening's heading, which has a real date
        chronicles = [journal.chronicle(member.id) for member in campaign.state.members]
        checksum = crc32(to_json([excerpts, chronicles]).encode())
        self.lines += ["", summary.recap.text, *rows, f"journal {checksum:08x}", ""]


def expedition(seed):
    chance = random.Random(seed)
    rules = {"bonus_table": chance.choice(list(BonusTable)), "rest_rate": chance.choice([0, 0, 2])}
    rules |= {"recovery": chance.choice([*Recovery, Recovery.SPLIT])}
    rules |= {"travel_dice": chance.choice(list(TravelDice))}
    rules |= {
        rule: chance.random() < 0.3 for rule in ("camp_heals_wear", "death_spiral", "grievous")
    }
    rules |= {"wounds": seed % 8 != 5, "travel_damage": seed % 8 != 7}
    journey = {"pace": 24, "rations": 30, "encounters": seed % 3 == 0, "lost": seed % 2 == 0}
    setup = [do.ChangeRules(rules), do.ChangeJourney(journey), *adding(*PARTY)]
    calendar = GREGORIAN.with_date(1, Date(1199, 1 + seed % 12, 20)) if seed % 4 else None
    with closing(Campaign(files.create(f"Expedition {seed}", setup, calendar))) as campaign:
        gm = SeededGM(campaign, seed)
        for evening in range(1, EVENINGS + 1):
            at(campaign, evening)
            for _ in range(GESTURES):
                gm.make_a_gesture()
            gm.tell_the_evening()
    return "\n".join(gm.lines)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WAYWORN_HOME"] = home
        FOLDER.mkdir(exist_ok=True)
        for each in SEEDS:
            (FOLDER / f"{each}.txt").write_text(expedition(each), encoding="utf-8", newline="\n")
