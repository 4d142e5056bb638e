import shutil

from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.sources.choices import Choices, remembered_choices
from ls_sheet.importing.sources.opening import open_text
from ls_sheet.storage.disk.folders import data_folder


def test_the_choices_that_version_1_saved_still_mean_the_same(data):
    data_folder().mkdir(parents=True, exist_ok=True)
    shutil.copy(data / "formats" / "imports" / "v1.json", data_folder() / "imports.json")
    general = {"sante": fields.HIT_POINTS, "ruse": Column("characteristic", ())}
    own = open_text("Nom;Force;Santé;Ruse;Notes MJ\nAude;1;2;3;Ment")
    assert remembered_choices(own) == Choices(general | {"notesmj": fields.NOTE})
    assert remembered_choices(open_text("Nom;Vue;Notes MJ\nAude;1;Ment")) == Choices(general)
    assert remembered_choices(open_text("Nom;Zoé;Gaël\nRuse;1;2\nPoigne;3;4")).flip
