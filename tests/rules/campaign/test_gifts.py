from hypothesis import given
from hypothesis import strategies as st

from ls_sheet.rules.campaign.gifts import fair_shares, with_shares
from ls_sheet.rules.fight.loot import Find, Handout, Lot, Pile, Share, lots, with_handout
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.gear import Counter, Item


def purses(*values):
    return [Character(name="A", counters=(Counter("or", value),)) for value in values]


def gold(amount):
    return Lot("gold", Counter("Or"), amount)


@given(st.integers(-500, 500), st.lists(st.integers(-50, 50), min_size=1, max_size=9))
def test_sharing_out_loses_nothing_and_shares_differ_by_one_at_most(amount, owned):
    party = purses(*owned)
    amounts = fair_shares(gold(amount), party)
    pairs = zip(party, amounts, strict=True)
    after = [with_shares(each, [gold(amount)], {"gold": share}) for each, share in pairs]
    assert sum(each.counters[0].value for each in after) == sum(owned) + amount
    assert max(amounts) - min(amounts) <= 1


def test_the_poorest_gets_what_is_left_and_the_richest_pays_it():
    assert fair_shares(gold(10), purses(5, 0, 9)) == [3, 4, 3]
    assert fair_shares(gold(-10), purses(5, 0, 9)) == [-3, -3, -4]


def test_an_item_joins_its_line_unless_that_is_stored_or_another_thing():
    items = (Item("Torche", 2, place="stored"), Item("Flèche", 5, 0.1), Item("Épée", damage="1D8"))
    given = (
        Item("Torche"),
        Item("flèche"),
        Item("Épée", damage="1D8+2"),
        Item("Flèche", description="Noire"),
    )
    shown = [Lot(str(at), item, 3) for at, item in enumerate(given)]
    sheet = with_shares(Character(name="A", items=items), shown, {each.key: 3 for each in shown})
    lines = [(item.name, item.quantity) for item in sheet.items]
    assert lines == [("Torche", 2), ("Flèche", 8), ("Épée", 1), ("Torche", 3), ("Épée", 3), ("Flèche", 3)]


def test_a_pile_forgets_only_the_lots_that_ran_out_long_ago():
    finds = tuple(Find(name, Item(name, 2)) for name in "ABC")
    pile = Pile(finds, (Handout("old", 0, (Share("A", 2), Share("B", 1))),))
    pile = with_handout(pile, Handout("new", 40 * 24 * 3600 * 1000, (Share("C", 2),)))
    assert [each.id for each in pile.finds] == ["B", "C"]
    assert [(each.key, each.left) for each in lots(pile)] == [("B", 1)]
