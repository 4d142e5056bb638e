import random

from PySide6.QtCore import QPersistentModelIndex

from ls_sheet.ui.item_views.model import ROOT, KeyedModel, Role


class Letters(KeyedModel):
    def columnCount(self, parent=ROOT):
        return 0 if parent.isValid() else 2

    def data(self, index, role=Role.DisplayRole):
        return self.shown[index.row()] if index.isValid() and role == Role.DisplayRole else None


def test_an_index_stays_on_its_row_through_any_change_and_ends_with_it(qapp, qtmodeltester):
    model, chance = Letters(), random.Random(1)
    qtmodeltester.check(model)
    for turn in range(200):
        held = {key: QPersistentModelIndex(model.index(row, 1)) for row, key in enumerate(model.keys)}
        keys = chance.sample("abcdefghij", chance.randint(0, 10))
        model.show_rows(keys, [f"{key}{turn}" for key in keys])
        assert [model.index(row, 0).data() for row in range(model.rowCount())] == [
            f"{key}{turn}" for key in keys
        ]
        for key, index in held.items():
            assert (index.row(), index.column()) == ((keys.index(key), 1) if key in keys else (-1, -1))
