"""The page of gear: the table of items, what they do to the die, and the equipment that is still only text."""

from functools import partial, reduce

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import Message, UserError
from ls_sheet.rules.sheet.carrying import dropped_or_picked_up, relief, with_relief
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.containers import contents_of, holders
from ls_sheet.rules.sheet.gear import PLACES
from ls_sheet.rules.sheet.ordering import index_of
from ls_sheet.text import shorten
from ls_sheet.ui.sheet import adding
from ls_sheet.ui.sheet.binding import bind_text
from ls_sheet.ui.sheet.pages.page import Page
from ls_sheet.ui.sheet.ready_row import warnings_text
from ls_sheet.ui.sheet.sections.gear import DROP, USE, Gear, item_with_id, with_item
from ls_sheet.ui.widgets.basics import GAP, button, column, frame, label, literal, row, show_text
from ls_sheet.ui.widgets.choices import add_choice
from ls_sheet.ui.widgets.text_fields import TextArea
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording import gear as words
from ls_sheet.wording.language import labelled, say, say_error, tr


def _use_on_text(name: str) -> str:
    return literal(tr("Use on {name}", name=shorten(name)))


class GearPage(Page):
    def __init__(self, document: SheetDocument, workspace: Workspace) -> None:
        super().__init__(document, workspace)
        self._basis: object = None
        self.items = self.rows(Gear(), table=True)
        block = self.block(
            self.items,
            tr("Add an item, or paste a list"),
            tr("Rope 1.5 kg, or paste a list"),
            adding.with_gear,
        )
        self.ready = block.ready
        self.ready.foresee = self._foresee
        self.summary = label(role="muted", wrap=True)
        self.advice = label(wrap=True)
        self.lighten = button(tr("Do it"), self._lighten)
        self._advice = frame(row(self.advice, self.lighten, grow=self.advice, margin=GAP), "notice")
        self.text = TextArea(tr("Equipment, as text"))
        keep_size(self.text.setFixedHeight, 5)
        self._binding = bind_text(document, self.text, "equipment")
        self.convert = button(tr("Turn into items"), self._convert, "chip", "list-plus")
        title = label(tr("As text").upper(), "section")
        self._text = frame(column(row(title, None, self.convert), self.text, gap=2))
        self.warnings = label(role="error", wrap=True)
        self.stack(block, self.summary, self._advice, self.warnings, self._text)
        self.warnings.hide()
        self.items.opened.connect(self.open_item)
        self.items.button_pressed.connect(self._press)
        self.items.menu_filling.connect(self._fill_item_menu)

    def set_document(self, document: SheetDocument) -> None:
        self._binding.set_document(document)
        super().set_document(document)

    def follow(self) -> None:
        super().follow()
        sheet, rules = self.document.value, self.workspace.rules_for(self.document)
        self._text.setVisible(bool(sheet.equipment) or self.text.hasFocus())
        if (basis := (sheet.items, sheet.difficulty, sheet.game, rules)) != self._basis:
            self._basis = basis
            self.warnings.hide()
            self.summary.setText(words.load_summary(sheet, rules))
            found = relief(sheet, rules) if sheet.rulebook.has_difficulty else None
            self.advice.setText(words.relief_text(sheet, found, rules) if found else "")
            self._advice.setVisible(found is not None)

    def _foresee(self, before: Character, after: Character) -> str:
        return words.pickup_text(before, after, self.workspace.rules_for(self.document))

    def _lighten(self) -> None:
        def change(sheet: Character) -> Character:
            found = relief(sheet, self.workspace.rules_for(self.document))
            return with_relief(sheet, found) if found else sheet

        self.document.edit(tr("Equipment"), change)

    def _convert(self) -> None:
        """Lines that were not wholly understood stay in the text."""
        from ls_sheet.importing.building.typed import with_items

        warnings: list[Message] = []

        def change(sheet: Character) -> Character:
            typed = with_items(sheet, sheet.equipment)
            warnings.extend([*typed.problems, *typed.doubts])
            return replace(typed.sheet, equipment="\n".join(typed.unread))

        try:
            self.document.apply(self.convert.text(), change)
        except UserError as error:
            show_text(self.warnings, say_error(error))
        else:
            show_text(self.warnings, warnings_text(warnings))

    def _press(self, key: str) -> None:
        field = self.items.field_of(self.items.currentIndex())
        if field == USE:
            self._use(key, self.document)
        elif field == DROP:
            self.document.edit(
                tr("Drop or pick up"), lambda sheet: dropped_or_picked_up(sheet, index_of(sheet.items, key))
            )
        else:
            self.items.offer(partial(self._fill_places, keys=self.items.selected_keys()))

    def _use(self, key: str, target: SheetDocument | str | None) -> None:
        from ls_sheet.app.rolling.powers import use_item
        from ls_sheet.ui.rolls.face_prompt import with_faces

        roller = self.workspace.roller
        try:
            if target:
                with_faces(self, roller, partial(use_item, roller, self.document, key, target))
        except UserError as error:
            self.workspace.refused.emit(say_error(error))

    def _use_on_sheet(self, key: str, link: str) -> None:
        self._use(key, self.workspace.characters.get(link))

    def _fill_uses(self, menu: QMenu, key: str) -> None:
        """In a campaign or at a shared table, a potion is for the party."""
        characters = self.workspace.characters
        own, party = characters.link(self.document), characters.party()
        menu.addAction(tr("Use"), partial(self._use, key, self.document))
        for link, name in characters.choices():
            if link != own and (link in party or not self.workspace.is_campaign):
                menu.addAction(_use_on_text(name), partial(self._use_on_sheet, key, link))
        seat = self.workspace.tables.seat_of(self.document)
        foes = {each.name for each in seat.view.fighters if not each.ally} if seat else ()
        for name in seat.company() if seat else ():
            if name not in foes:
                menu.addAction(_use_on_text(name), partial(self._use, key, name))
        menu.addSeparator()

    def _fill_places(self, menu: QMenu, keys: list[str]) -> None:
        """Each place says what moving the items there would do to the die."""
        sheet, rules = self.document.identified, self.workspace.rules_for(self.document)
        chosen, held = {index_of(sheet.items, key) for key in keys}, holders(sheet.items)
        contents = contents_of(sheet.items)
        # What is selected along with its container stays in it.
        within = {each for at in chosen for each in contents.get(at, ())}
        outermost = chosen - within
        keys = [sheet.items[at].id for at in sorted(outermost)]
        places = {"" if at in held else sheet.items[at].place for at in outermost}
        for place, name in PLACES.items():
            change = words.die_change(sheet, reduce(partial(with_item, place=place), keys, sheet), rules)
            move = partial(self.items.rows.write_each, say(name), keys, "place", place)
            add_choice(menu, f"{say(name)}\t{change}", move, checked=places == {place}, one_of=True)
        for at in (each for each in contents if each not in chosen | within):
            put = partial(self._put_in, sheet.items[at].id, keys)
            text = literal(tr("In “{name}”", name=shorten(sheet.items[at].name)))
            add_choice(
                menu,
                f"{text}\t{words.die_change(sheet, put(sheet), rules)}",
                partial(self.document.edit, tr("Move"), put),
                checked={held.get(each) for each in outermost} == {at},
                one_of=True,
            )

    def _put_in(self, container: str, keys: list[str], sheet: Character) -> Character:
        for key in keys:
            sheet = self.items.section.moved(sheet, key, "into", container)
        return sheet

    def _fill_item_menu(self, menu: QMenu, keys: list[str]) -> None:
        if len(keys) == 1:
            if item_with_id(self.document.identified, keys[0]).effect:
                self._fill_uses(menu, keys[0])
            menu.addAction(tr("Weapon, armour or effect…"), partial(self.open_item, keys[0]))
            start = labelled(item_with_id(self.document.identified, keys[0]).name, "")
            menu.addAction(tr("Add items inside"), partial(self.ready.start_with, start))
        menu.addSeparator()
        self._fill_places(menu, keys)
