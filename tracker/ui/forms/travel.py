"""Forms for a march and a night."""

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.commands import March, Night
from tracker.engine.night import could_be_up
from tracker.engine.settings import TravelDice
from tracker.ui import options
from tracker.ui.forms.context import Build, Context
from tracker.ui.widgets.controls import Dropdown, TextField, Tick
from tracker.ui.widgets.text import shortened


def march_form(context: Context, march: March) -> Build:
    form, land = context.form, context.land
    terrain = form.add("Terrain", Dropdown("Terrain", options.terrains(land, march.terrain)))
    guide = Tick("Guide succeeded", march.guide)
    way = form.add("Path", Dropdown("Path", options.WAYS).select(march.way), guide)
    weather = form.add(
        "Weather", Dropdown("Weather", options.weathers(land, march.weather, "Rolled"))
    )
    where = form.add("Where", TextField("Where", march.where))
    terrain.select(march.terrain)
    weather.select(march.weather)
    return lambda: March(
        terrain.value, way.value, guide.isChecked(), weather.value, where.checked(limits.PLACE)
    )


def night_form(context: Context, night: Night) -> Build:
    form, state = context.form, context.state
    camp = form.add("Camp", Dropdown("Camp", options.CAMPS).select(night.camp))
    weathers = options.night_weathers(context.land, night.weather, state.marched)
    weather = form.add("Weather", Dropdown("Night's weather", weathers))
    weather.select((night.weather, night.roll_weather))
    rest, physician = Tick("Rest day", night.rest), Tick("Physician", night.physician)
    safe_day, broken = Tick("Safe day", night.safe_day), Tick("No sleep", night.broken)
    form.add("", broken, rest, physician, safe_day)
    for tick in (rest, physician) if state.marched else ():
        tick.setHidden(not tick.isChecked())
    if state.rules.travel_dice is not TravelDice.BY_DAYS and not night.safe_day:
        safe_day.hide()
    where = form.add("Where", TextField("Where", night.where))
    could = (m.id for m in state.members if could_be_up(m, replace(night, rest=not state.marched)))
    up = {
        who: Tick(shortened(context.name_of(who)), who in night.up)
        for who in dict.fromkeys([*night.up, *could])
    }
    if up:
        form.add_table(["Up and about"], [[tick] for tick in up.values()])
    return lambda: Night(
        camp.value,
        *weather.value,
        rest=rest.isChecked(),
        physician=physician.isChecked(),
        safe_day=safe_day.isChecked(),
        broken=broken.isChecked(),
        up=tuple(member for member, tick in up.items() if tick.isChecked()),
        where=where.checked(limits.PLACE),
    )
