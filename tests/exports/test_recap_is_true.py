"""A recap, read back into facts, holds just what the journal does: once, in order, on its day."""

import re
from collections import Counter
from contextlib import closing, suppress
from itertools import chain

from hypothesis import given
from hypothesis import strategies as st

from tests import strategies as some
from tests.exports.test_summaries import summary_of
from tests.helpers import corrected, new_id, seeded
from tracker.campaign import files
from tracker.campaign.campaign import Campaign
from tracker.engine.errors import Refused
from tracker.engine.history.period import Period
from tracker.engine.model import commands as do
from tracker.engine.model import events as ev
from tracker.engine.model.state import Stat
from tracker.storage.errors import Damaged

NAME = r"(?:Ada|Bram|Cato|Dov)"
NAMES = rf"{NAME}(?:(?:, | and ){NAME})*"
POINTS = r"(STR|DEX|CON) −(\d+)"
# Each fate that a recap may tell, and the facts that it comes to.
FATES = {
    r"wounded \((.*?)\)": lambda m: [(f"wound {s}", int(n)) for s, n in re.findall(POINTS, m[1])],
    r"lost (a|\d+) levels?": lambda m: [("levels lost", 1 if m[1] == "a" else int(m[1]))],
    r"reached level (\d+)": lambda m: [(f"level {m[1]}", 1)],
    r"died": lambda _: [("death", 1)],
    r"returned to life": lambda _: [("raising", 1)],
    r"joined the party(?<!rejoined the party)": lambda _: [("newcomer", 1)],
    r"left the party": lambda _: [("leaving", 1)],
    r"laid out(?: by the road| by a night in the open)?": lambda _: [("fall", 1)],
    r"rejoined the party|set out|stayed in (camp|town)|went (away|into a physician's care)": (
        lambda _: [("move", 1)]
    ),
    r"lost \d+ hp": lambda _: [],
}
BESIDE_THEM = (
    rf"(Fight(, continued)?\.|Meanwhile, .*?\.|{NAME}'s epitaph: “.*?”|The food ran out\.)"
)


def facts_in(line):
    """By member and kind, what a line says. Any word that is not accounted for fails."""
    facts = Counter()
    if line in ("the abbot lies", "4,200 gp"):
        return Counter({("", line): 1})
    if re.fullmatch(
        rf"[\w -]+: {NAME}'s wounds? (healed|eased) \(.*\)\.|.* will carry a scar.*", line
    ):
        return facts
    for sentence in filter(str.strip, re.sub(BESIDE_THEM, "", line).split(".")):
        if label := re.fullmatch(r" *(Poisoned|Rot|Ended \(\w+\)): (.*)", sentence):
            for who, drain in re.findall(rf"({NAME})(?: \((.*?)\))?", label[2]):
                facts[who, label[1].lower()] += 1
                facts.update({(who, f"drain {s}"): int(n) for s, n in re.findall(POINTS, drain)})
            continue
        names, rest = re.fullmatch(rf" *({NAMES}) (.*)", sentence).groups()
        for pattern, meaning in FATES.items():
            for found in re.finditer(pattern, rest):
                for who in re.findall(NAME, names):
                    facts.update({(who, kind): figure for kind, figure in meaning(found)})
            rest = re.sub(pattern, "", rest)
        assert re.fullmatch(r"(was|were|and|each|\(venom\)|[, ])*", rest), line
    return facts


def facts_of(before, entry):
    """The same, from the party's sheet on each side of an entry, and not from the recap's code."""
    facts = Counter()
    if isinstance(entry.command, do.AddNote) and entry.command.shared:
        facts["", entry.command.text] = 1
    for old in before.living:
        facts[old.id, "leaving"] = int(entry.state.find(old.id) is None)
    for new in entry.state.members:
        who, old = new.id, before.find(new.id)
        if old is None:
            facts[who, "newcomer"] = 1
            continue
        facts[who, "death"], facts[who, "raising"] = old.alive > new.alive, old.alive < new.alive
        facts[who, "move"] = old.alive and new.alive and old.status != new.status
        facts[who, "fall"] = who in entry.laid_out
        if isinstance(entry.command, do.Hit):
            facts.update({(who, f"wound {s.name}"): new.lost(s) - old.lost(s) for s in Stat})
        facts[who, "levels lost"] = (old.level or 0) - (new.level or 0)
        facts[who, f"level {new.level}"] = (new.level or 0) > (old.level or 0)
        facts.update(_condition_facts(old, new, entry))
    return +facts


def _condition_facts(old, new, entry):
    for event in entry.events:
        if isinstance(event, ev.ConditionEvent) and event.member == new.id:
            condition = event.condition
            lost = +Counter({s: (old.score(s) or 0) - (new.score(s) or 0) for s in Stat})
            if condition.secret:
                continue
            if isinstance(event, ev.ConditionEnded):
                yield from [(new.id, f"ended ({condition.name})")] * (condition.clock != "turns")
            elif lost or not event.is_change:
                yield new.id, condition.name
                yield from ((new.id, f"drain {stat.name}") for stat in lost.elements())


def gravest(facts):
    """One line tells a fall or a condition once for each member, and no fall of one who died."""
    once = {key: 1 for key in facts if re.match("fall|rot|poisoned|ended", key[1])}
    told = {**facts, **once}
    return {
        key: n for key, n in told.items() if not (key[1] == "fall" and (key[0], "death") in told)
    }


def check_day(lines, played):
    """Each line must be the next things that happened, with no end of a fight or time between.

    Only a note in the midst of a fight may be passed over, to be told after it.
    """
    for line in lines:
        told, taken, stretches = facts_in(line), Counter(), set()
        while gravest(taken) != told:
            waits = (is_open and is_a_note(f) and not is_a_note(told) for f, is_open, _ in played)
            index = next(index for index, each in enumerate(waits) if not each)
            stretches.update(stretch for _, _, stretch in played[: index + 1])
            taken += played.pop(index)[0]
        assert len(stretches) <= 1 or line.startswith("Meanwhile")
    assert not played


def is_a_note(facts):
    return any(not who for who, _ in facts)


eventful = [do.Hit, do.GiveCondition, do.EditMember, do.ChangeLevel, do.AddNote, do.EndFight]
# Each kind is drawn first, or the hits would be lost among all the other commands.
kinds = st.sampled_from([*some.BY_KIND, *eventful * 3, *[do.Hit, do.March, do.Night] * 3])
play = st.lists(kinds.flatmap(lambda kind: st.one_of(some.BY_KIND[kind])), min_size=25, max_size=60)


@given(some.setup, play, st.data())
def test_all_is_told_once_in_order_on_its_day_and_nothing_else(setup, commands, data):
    with closing(Campaign(files.create(new_id(), setup))) as campaign:
        campaign.do(do.BeginEvening())
        start = campaign.journal.end
        for index, command in enumerate(commands):
            with suppress(Refused):
                campaign.do(command, dice=seeded(index))
        places = [position for position, _ in campaign.journal.read(start, campaign.journal.end)]
        for position in (
            data.draw(st.lists(st.sampled_from(places), max_size=2, unique=True)) if places else ()
        ):
            with suppress(Refused, Damaged):
                campaign.accept(corrected(campaign, position, data.draw(st.none() | some.command)))
        if data.draw(st.booleans()) and places:
            campaign.undo()
        check(campaign, start)


def check(campaign, start):
    period, stretch = Period(range(start, campaign.journal.end)), 0
    before, days, arrivals, stays = campaign.journal.state_before(start), [], [], set()
    for _, entry in campaign.journal.read(*period.bounds):
        stretch += any(isinstance(e, ev.FightClosed | ev.TimePassed) for e in entry.events)
        if facts := facts_of(before, entry):
            if not days or days[-1][0] != entry.day or days[-1][2]:
                days.append([entry.day, [], False])
            days[-1][1].append((facts, entry.state.fight == "open", stretch))
        if days and isinstance(entry.command, do.SetDay):
            days[-1][2] |= entry.state.day != entry.day
        arrivals += [(entry.day, e.place) for e in entry.events if isinstance(e, ev.Arrived)]
        stays.add((entry.day, before.whereabouts.place))
        before = entry.state
    blocks = summary_of(campaign, recap=period).recap.text.split("\n\n")
    told = [block.split("\n• ") for block in blocks if block.startswith("Day")]
    with_facts = [(heading, lines) for heading, *lines in told if any(map(facts_in, lines))]
    assert [heading.partition(" · ")[0] for heading, _ in with_facts] == [
        f"Day {d[0]}" for d in days
    ]
    for (_, lines), (_, played, _) in zip(with_facts, days, strict=True):
        check_day(lines, played)
    for word, day, place in chain.from_iterable(places_in(heading) for heading, *_ in told):
        if arrivals[:1] == [(day, place)]:
            del arrivals[0]
        else:
            assert (word, (day, place) in stays) == ("at", True)
    assert not arrivals


def places_in(heading):
    first, last = re.match(r"Days? (\d+)(?:–(\d+))?", heading).groups()
    places = r"(?:Ford|the Tower)"
    for word, named, day in re.findall(
        rf"(from|by way of|to|at) ({places}(?:(?:, | and |, to ){places})*)(?: \(day (\d+)\))?",
        heading,
    ):
        obvious = first if word in ("from", "at") else last or first
        yield from ((word, int(day or obvious), place) for place in re.findall(places, named))
