import random

import pytest

from ls_sheet.ui.widgets.basics import frame, row
from ls_sheet.ui.widgets.number_fields import NumberField, Stepper
from ls_sheet.ui.widgets.text_fields import TextArea
from tests.ui.sheet.gestures import CTRL, Key, press, write


@pytest.fixture
def show(qtbot):
    def shown(widget):
        holder = frame(row(widget))
        qtbot.addWidget(holder)
        holder.show()
        holder.activateWindow()
        qtbot.waitUntil(holder.isActiveWindow)
        return holder

    return shown


def test_in_a_form_the_number_follows_the_typing_and_a_move_counts_once(show, user):
    field, seen = NumberField("Gap", 0), []
    field.set_number(9)
    field.valueChanged.connect(seen.append)
    field.valueChanged.connect(field.show_number)
    holder = show(Stepper(field))
    user.type(field, "+60")
    assert (seen, field.hint.text()) == ([15, 69], "9 → 69")
    user.press(holder, "Raise Gap")
    assert (field.text(), field.number()) == ("70", 70)


@pytest.mark.parametrize("keys", [(Key.Key_Escape,), (Key.Key_Z, CTRL)])
def test_a_stored_number_waits_for_enter_and_can_be_given_up(show, user, keys):
    field, stored = NumberField("Wounds", 0), []
    field.store_with(stored.append)
    field.show_number(9)
    holder = show(field)
    user.type(field, "9+6")
    press(*keys)
    assert (stored, field.text()) == ([], "9") and holder.isVisible()
    user.type(field, "9+")
    press(Key.Key_Return)
    assert stored == [] and "not a number" in field.hint.text()
    write("6", enter=True)
    assert stored == [15]


def test_a_text_area_follows_any_change_exactly(qapp):
    chance, area = random.Random(1), TextArea("Notes")
    for _ in range(300):
        text = "".join(chance.choices(["a", "b", "é", "🎲", "\n", "\n", " "], k=chance.randint(0, 14)))
        area.show_text(text)
        assert area.text() == text
