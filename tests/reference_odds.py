"""Route odds written again with icepool, from the rule reference and not from the engine."""

from functools import cache

import icepool
from icepool import Die, d6

GOING = ("good", "average", "bad", "worst")
WEATHER = {"average": (0, 0), "bad": (1, 0), "worst": (3, 1)}  # without gear, and with
ROLLED = (2 @ d6).map(lambda n: "worst" if n == 2 else "bad" if n <= 4 else "average").simplify()


@cache
def damage(hazard, dice, halved):
    total = dice @ d6.map(lambda face: face if face <= hazard else 0)
    return (total.map(lambda n: (n + 1) // 2) if halved else total).simplify()


def going(leg):
    helped = leg.way != "none" or leg.guide
    return max(0, GOING.index(leg.terrain.category) - helped)


def outcome(member, rules, legs):
    """A die of (hit points, was ever laid out) after the last night."""

    def check(wear, graze, fell, hazard, days_out):
        hp = member.max_hp - wear - graze
        if hp <= 0 or not hazard:
            return Die([(wear, graze, fell)])
        dice = 1 + days_out // 3 if rules.travel_dice == "by_days" else max(1, hp // 10)
        slow = rules.recovery != "quick"
        return damage(hazard, dice, hp < 10).map(
            lambda n: (wear + n * slow, graze + n * (not slow), fell or n >= hp)
        )

    def day(wear, graze, fell, weather, leg, days_out):
        sky = WEATHER[weather][member.gear]
        after = check(wear, graze, fell, going(leg) + sky if leg.terrain else 0, days_out)
        if leg.camp == "exposed":
            return after.map(lambda state: check(*state, sky, days_out), star=False)
        mends = leg.camp == "secure" or not leg.terrain or rules.camp_heals_wear
        back = max(1, member.level or 0) * mends
        return after.map(lambda state: (max(0, state[0] - back), 0, state[2]), star=False)

    state, days_out = Die([(member.wear, member.superficial, False)]), member.days_out
    for leg in legs:
        weather = Die([leg.weather.category.value]) if leg.weather else ROLLED
        for _ in range(leg.length):
            state = icepool.map(
                lambda now, sky, leg=leg, out=days_out: day(*now, sky, leg, out),
                state,
                weather,
                star=False,
            )
            days_out = 0 if leg.camp == "secure" else days_out + 1
    return state.map(lambda s: (member.max_hp - s[0] - s[1], s[2]), star=False)
