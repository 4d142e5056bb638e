from hypothesis import given
from hypothesis import strategies as st

from ls_sheet.rules.campaign.gifts import Gift, shares, with_share
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.gear import Counter, Item


def purses(*values):
    return [Character(name="A", counters=(Counter("or", value),)) for value in values]


@given(st.integers(-500, 500), st.lists(st.integers(-50, 50), min_size=1, max_size=9))
def test_sharing_out_loses_nothing_and_shares_differ_by_one_at_most(amount, owned):
    party, gold = purses(*owned), Counter("Or", amount)
    (amounts,) = shares([Gift(gold, shared=True)], party)
    after = [with_share(each, gold, share) for each, share in zip(party, amounts, strict=True)]
    assert sum(each.counters[0].value for each in after) == sum(owned) + amount
    assert max(amounts) - min(amounts) <= 1


def test_the_poorest_gets_what_is_left_and_the_richest_pays_it():
    party = purses(5, 0, 9)
    assert shares([Gift(Counter("Or", 10), shared=True)], party) == [[3, 4, 3]]
    assert shares([Gift(Counter("Or", -10), shared=True)], party) == [[-3, -3, -4]]
    assert shares([Gift(Counter("Or", 10))], party) == [[10, 10, 10]]


def test_single_items_go_to_different_characters():
    loot = [Gift(Item(name), shared=True) for name in ("Dague", "Anneau", "Carte")]
    assert shares(loot, purses(0, 0, 0)) == [[1, 0, 0], [0, 1, 0], [0, 0, 1]]


def test_an_item_joins_its_line_unless_that_is_stored_or_another_thing():
    items = (Item("Torche", 2, place="stored"), Item("Flèche", 5, 0.1), Item("Épée", damage="1D8"))
    sheet = Character(name="A", items=items)
    for item in (Item("Torche"), Item("flèche"), Item("Épée", damage="1D8+2")):
        sheet = with_share(sheet, item, 3)
    lines = [(item.name, item.quantity) for item in sheet.items]
    assert lines == [("Torche", 2), ("Flèche", 8), ("Épée", 1), ("Torche", 3), ("Épée", 3)]
