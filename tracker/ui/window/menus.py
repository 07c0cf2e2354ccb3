"""Which menu each action is in. A key that only moves the focus has no item."""

from PySide6.QtWidgets import QMenuBar

from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.campaign_menu import CampaignMenu
from tracker.ui.widgets.menu import Item, Menu


class Menus:
    def __init__(self, bar: QMenuBar, bridge: Bridge, do: Actions) -> None:
        def menu(title: str, *items: Item, icon: str = "") -> Menu:
            return Menu(bar, title, items, icon)

        self.campaigns = CampaignMenu(menu("S&witch to"), bridge.campaign.path)
        self.importing = menu(
            "&Import", do.import_members, do.import_folder, do.paste_members, icon="file-input"
        )
        self.share = menu(
            "&Share",
            *(do.copy_recap, do.recap, None, do.copy_summary, do.export, do.print_summary),
            None,
            menu("Copy as a p&icture", do.picture_of_recap, do.picture_of_party, icon="image"),
            do.players_window,
            icon="share-2",
        )
        self.time = menu(
            "&Time",
            *(do.next_turn, do.pass_an_hour, do.pass_longer, do.sleep, None),
            *(do.remind_in_turns, None, do.camp),
            icon="hourglass",
        )
        status = menu("&Status", *do.statuses.actions())
        self.member = menu(
            "Member",
            *(do.heal, do.condition, do.level_up, do.edit_member, do.chronicle, None),
            *(do.toggle_gear, status, None, do.duplicate, do.remove_member),
        )
        file = menu(
            "&File",
            *(do.new_campaign, do.open_campaign, self.campaigns.menu, do.open_sample, None),
            *(self.importing, self.share, None),
            *(do.save_copy, do.restore, do.rename_campaign, do.delete_campaign, None),
            do.quit,
        )
        evenings = menu(
            "E&venings of play",
            *(do.earlier_evening, do.later_evening, None),
            *(do.begin_evening, do.evening_began_here, do.join_evenings),
        )
        edit = menu(
            "&Edit",
            *(do.undo, do.redo, None),
            *(do.correct, do.add_note, evenings, do.unsaved_words, None),
            do.settings,
        )
        self.edit = edit
        party = menu(
            "&Party",
            *(do.add_members, do.setting_out, do.meanwhile),
            *(menu("&Order", do.move_up, do.move_down, None, *do.sorts.actions()), None),
            *(
                do.heal,
                do.condition,
                do.level_up,
                do.edit_member,
                do.chronicle,
                status,
                do.remove_member,
            ),
        )
        day = menu(
            "&Day",
            *(do.resolve_day, do.stop_before_night, do.carry_on, do.back_to_last_night, None),
            *(do.end_fight, self.time, None),
            *(do.rations, do.reminders, do.set_day, None),
            *(do.plan_route, do.fit_again),
        )
        view = menu(
            "&View",
            *(do.compact, do.on_top, do.minimise, None),
            menu("T&heme", *do.themes.actions(), icon="palette"),
            menu(
                "Text &size", do.larger_text, do.smaller_text, do.usual_text, icon="a-large-small"
            ),
        )
        self.all = [
            file,
            edit,
            party,
            day,
            view,
            menu("&Help", do.manual, do.rules, do.shortcuts, do.about),
        ]
        for each in self.all:
            bar.addMenu(each)
