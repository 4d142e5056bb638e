"""Are the dice fair? The faces rolled against those expected, with a verdict in plain words."""

from PySide6.QtWidgets import QWidget

from ls_sheet.dice.fairness import fairness
from ls_sheet.rules.journal.face_tally import Origin
from ls_sheet.ui.charts.bars import FacesChart
from ls_sheet.ui.journal.table_model import JournalTable
from ls_sheet.ui.widgets.basics import MARGIN, STRETCH, captioned, column, frame, label, row
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.wording.journal import fairness_reason, fairness_verdict
from ls_sheet.wording.language import tr


class FacesPage(QWidget):
    """The journal's page on the dice's fairness.

    It follows the filters on evening, character and action. One on outcome would make any die look rigged.
    """

    def __init__(self, model: JournalTable) -> None:
        super().__init__()
        self._model = model
        self.die = ComboBox(tr("Die"), 6)
        self.source = ComboBox(tr("Rolled with"), 22)
        self.source.set_choices(
            [("", tr("Any dice")), ("program", tr("The program's dice")), ("typed", tr("Real dice"))]
        )
        self.verdict = label(role="heading", wrap=True)
        self.reason = label(wrap=True)
        self.chart = FacesChart()
        policy = self.chart.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.chart.setSizePolicy(policy)
        controls = row(captioned(tr("Die"), self.die), captioned(tr("Rolled with"), self.source), STRETCH)
        card = frame(column(self.verdict, self.reason, self.chart, grow=self.chart, margin=MARGIN), "card")
        self.setLayout(column(controls, card, grow=card))
        self.die.currentIndexChanged.connect(self.refresh)
        self.source.currentIndexChanged.connect(self.refresh)

    def refresh(self) -> None:
        faces = self._model.whole.tally.by_size(self._counts)
        usual = not self.die.key() or int(self.die.key()) not in faces
        self.die.set_choices([(str(sides), f"D{sides}") for sides in faces])
        self.die.setEnabled(bool(faces))
        self.chart.setVisible(bool(faces))
        if not faces:
            self.verdict.setText(tr("No dice to count"))
            self.reason.setText(tr("Roll some, or widen the filters."))
            return
        if usual:
            self.die.set_key(str(max(faces, key=lambda sides: faces[sides].total())))
        found = fairness(int(self.die.key()), faces[int(self.die.key())])
        self.verdict.setText(fairness_verdict(found))
        self.reason.setText(fairness_reason(found))
        self.chart.show_faces(found)

    def _counts(self, origin: Origin) -> bool:
        wanted = self._model.filter
        return (
            wanted.evening in (None, origin.evening)
            and wanted.who in ("", origin.who)
            and wanted.action in ("", origin.action)
            and (wanted.secrets or not origin.secret)
            and self.source.key() in ("", "typed" if origin.typed else "program")
        )
