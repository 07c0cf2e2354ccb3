"""Runs every file in tests/cases through the engine. The format is in tests/cases/README.md."""

import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.helpers import fields, new_id
from tracker.engine.dice import Die, Purpose
from tracker.engine.errors import Refused
from tracker.engine.model import commands as do
from tracker.engine.model.calendar import GREGORIAN, Date, Leap, Month, season_on
from tracker.engine.model.day import Day
from tracker.engine.model.events import SecretCheckRolled, Struck
from tracker.engine.model.journey_settings import Journey
from tracker.engine.model.land import Camp, Category, TerrainOrWeather, Way
from tracker.engine.model.member_sheet import sheet_of
from tracker.engine.model.seasons import SEASONS
from tracker.engine.model.state import Stat, State
from tracker.engine.odds.forecast import forecast
from tracker.engine.play import play
from tracker.engine.progress import finish
from tracker.engine.rules.miles import miles_of
from tracker.engine.travel.arrival import arrival_by
from tracker.engine.travel.day_choices import TravelChoices
from tracker.engine.travel.route_days import days_on
from tracker.engine.travel.routes import Leg, Route, Unit

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((Path(__file__).parent.parent / "cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
]


class ScriptedDice:
    def __init__(self, faces):
        self.left = dict(faces)

    def roll(self, asks):
        rolls = []
        for ask in asks:
            exact = ask.purpose, ask.member
            faces = self.left.pop(exact if exact in self.left else ask.member or ask.purpose, [])
            assert len(faces) == ask.number, f"asked for {ask}, but the case gives {faces}"
            assert all(1 <= face <= ask.sides for face in faces)
            rolls.append(tuple(map(Die, faces)))
        return rolls


# Each translator takes its step's keys as arguments, so an unknown key is a TypeError.


def condition(category):
    return None if category in (None, "roll") else TerrainOrWeather(category, Category(category))


def way_and_guide(path):
    return (Way.NONE, True) if path == "guide" else (Way(path), False)


def march(going, weather="average", path="none", hazard=0, miles=None):
    return do.March(condition(going), *way_and_guide(path), condition(weather), "", hazard, miles)


def night(camp, weather=None, up=(), rest=False, physician=False, safe_day=False, broken=False):
    return do.Night(Camp(camp), condition(weather), False, rest, physician, safe_day, broken, up)


def meanwhile(who, camp, weather="average", going=None, path="none", rest=False, physician=False):
    assert rest == (going is None)
    [day] = days_on(Route("", (leg(camp, 1, None, weather, going, path, rest),)), Journey())
    return do.Meanwhile(tuple(who), day.march, replace(day.night, physician=physician))


def hit(who, damage, critical=False, saved=False, can_wound=True, stats=(), wear=False):
    target = do.Target(who, saved, tuple(map(Stat, stats)))
    return do.Hit(new_id(), (target,), damage, critical, can_wound, wear=wear)


def magic(who, source, wear=None, stats=(), rounds=1):
    return do.Magic(who, do.Source(source), tuple(map(Stat, stats)), wear, rounds)


def leg(camp, days=None, miles=None, weather="average", going=None, path="none", rest=False):
    assert (rest, days is None) == (going is None, miles is not None)
    lodging = camp == "lodging"
    bed = Camp.SHELTERED if lodging else Camp(camp)
    kind = condition(going), *way_and_guide(path), condition(weather), bed
    return Leg(days or miles, *kind, Unit.DAYS if days else Unit.MILES, lodging=lodging)


def giving(who, name, no_healing=False, drain=None, **time):
    [(unit, length)] = time.items() or [("days", None)]
    drained = tuple((Stat(stat), points) for stat, points in (drain or {}).items())
    return do.GiveCondition((who,), name, length, do.TimeUnit(unit), no_healing, drained)


COMMANDS = {
    "condition": giving,
    "end_condition": lambda who, name: do.EndCondition((who,), name),
    "march": march,
    "night": night,
    "hit": hit,
    "end_fight": lambda: do.EndFight(),
    "first_aid": lambda who, bonus=0: do.Aid(who, do.Remedy.FIRST_AID, bonus),
    "drink": lambda who, bonus=0: do.Aid(who, do.Remedy.DRINK, bonus),
    "hours": do.PassTime,
    "turns": do.PassTime,
    "sleep": do.Sleep,
    "meanwhile": meanwhile,
    "set_day": lambda to: do.SetDay(to),
    "magic": magic,
    "edit": lambda who, **changes: do.EditMember(new_id(), who, fields(changes)),
    "rules": lambda **changes: do.ChangeRules(changes),
}


def calendar_of(
    start, modifiers=None, preset=None, months=(), week=(), weekday=None, leap=0, leap_month=1
):
    seasons = tuple(replace(s, modifier=(modifiers or {}).get(s.name.lower(), 0)) for s in SEASONS)
    calendar = replace(GREGORIAN, seasons=seasons)
    if preset != "gregorian":
        calendar = replace(
            calendar,
            months=tuple(Month(**each | {"season": each["season"].title()}) for each in months),
            week=tuple(week),
            leap={0: Leap.NONE, "gregorian": Leap.GREGORIAN}.get(leap, Leap.EVERY),
            leap_every=leap if isinstance(leap, int) else 0,
            leap_month=leap_month,
        )
    return calendar.with_date(1, Date(*start), week.index(weekday) if weekday else 0)


def in_season(command, season):
    if isinstance(command, do.Meanwhile):
        return do.Meanwhile(command.members, *Day(command.march, command.night).in_season(season))
    return replace(command, season=season) if isinstance(command, do.March | do.Night) else command


def party_facts(state, events, calendar):
    facts = {
        "miles": state.miles,
        "rations": state.journey.rations,
        "encounter": False,
        "lost": False,
    }
    facts |= {e.purpose.value: e.comes_up for e in events if isinstance(e, SecretCheckRolled)}
    if calendar:
        date = calendar.date_of(state.day)
        season = calendar.season_of(date).name.lower()
        facts |= {"date": list(date), "weekday": calendar.weekday_of(date), "season": season}
    return facts | {"weather": state.weather and state.weather.name}


def check_forecast(state, calendar, legs, laid_out, mean_hp, anyone):
    route = Route("", tuple(leg(**each) for each in legs))
    result = finish(
        forecast(state, arrival_by(route, state, calendar, TravelChoices().today(state)).days)
    )
    outlooks = {outlook.member.name: outlook for outlook in result.outlooks}
    close = {"abs": 1e-9, "rel": 0}
    assert {n: o.laid_out.value for n, o in outlooks.items()} == pytest.approx(laid_out, **close)
    assert {n: o.hp[-1].mean for n, o in outlooks.items()} == pytest.approx(mean_hp, **close)
    assert result.anyone.value == pytest.approx(anyone, **close)


def check_plan(state, legs, days):
    def facts(march, night):
        if march is None:
            return {"rest": night.rest, "camp": night.camp}
        miles = miles_of(march, state.journey.pace)
        path = "guide" if march.guide else march.way
        return {"going": march.terrain.category, "path": path, "miles": miles, "camp": night.camp}

    route = Route("", tuple(leg(**each) for each in legs))
    assert [facts(*day) for day in days_on(route, state.journey)] == days


def run_step(state, calendar, step):
    kind, faces, refused = step.pop("do"), step.pop("dice", {}), step.pop("refused", False)
    if kind == "forecast":
        check_forecast(state, calendar, **step)
        return state, ()
    if kind == "plan":
        check_plan(state, **step)
        return state, ()
    if kind == "night" and not state.marched:
        step.setdefault("weather", "average")
    if isinstance(step.get("weather"), list):
        faces[Purpose.WEATHER], step["weather"] = step["weather"], "roll"
    faces = faces | {(Purpose.NIGHT, who): each for who, each in step.pop("night_dice", {}).items()}
    command = in_season(COMMANDS[kind](**step), season_on(calendar, state.day))
    if kind == "meanwhile" and not command.march and step["camp"] != "exposed":
        faces.pop(Purpose.WEATHER, None)  # under cover, no weather is rolled
    dice = ScriptedDice(faces)
    if refused:
        with pytest.raises(Refused, match=r"\w"):
            play(state, command, dice)
        return state, ()
    entry = play(state, command, dice)
    assert not dice.left, "dice that the engine never asked for"
    if kind == "hit":
        [struck] = [event for event in entry.events if isinstance(event, Struck)]
        assert struck.points == len(step.get("stats", ()))
    return entry.state, entry.events


def run_case(name, party, steps, rules=None, calendar=None, journey=None):
    calendar = calendar and calendar_of(**calendar)
    setup = [do.ChangeRules(rules or {}), do.ChangeJourney(journey or {})]
    setup += [do.AddMember(m["name"], fields({"level": 1, "wear": 0, **m})) for m in party]
    state = State()
    for command in setup:
        state = play(state, command, ScriptedDice({})).state
    for number, step in enumerate(map(dict, steps), 1):
        expect, day = step.pop("expect", {}), step.pop("day", None)
        party_expected = step.pop("expect_party", {})
        state, events = run_step(state, calendar, step)
        facts = party_facts(state, events, calendar)
        assert {key: facts[key] for key in party_expected} == party_expected, f"step {number}"
        assert day in (None, state.day), f"{name}, step {number}"
        for who, values in expect.items():
            member = state.member(who)
            sheet = sheet_of(member) | {f"{stat}_now": member.score(stat) for stat in Stat}
            sheet["conditions"] = sorted(each.name.lower() for each in member.conditions)
            assert {key: sheet[key] for key in values} == values, f"step {number}, {who}"


@pytest.mark.parametrize("case", CASES)
def test_rule_case(case):
    run_case(**case)
