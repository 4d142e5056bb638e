from ls_sheet.rules.campaign.public_view import PublicFighter, PublicView
from ls_sheet.ui.players_screen.order_view import OrderView


def test_large_type_gives_way_to_a_long_name(qtbot, monkeypatch):
    fits = {}

    def draw_text(painter, box, text, font, *_):
        painter.setFont(font)
        fits[text] = painter.fontMetrics().horizontalAdvance(text) <= box.width()

    monkeypatch.setattr("ls_sheet.ui.players_screen.order_view.draw_text", draw_text)
    view = OrderView(large=True)
    qtbot.addWidget(view)
    view.resize(400, 560)
    view.show_view(PublicView(1, (PublicFighter("Maëlle d'Orvède", acting=True, health="badly_hurt"),)))
    view.grab()
    assert fits["Maëlle d'Orvède"] and fits["Badly hurt"]
