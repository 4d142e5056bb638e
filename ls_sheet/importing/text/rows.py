"""The small tables within a stat block, rewritten as the lines that they stand for."""

from collections.abc import Iterator, Sequence

from ls_sheet.importing.grammar.lists import Line
from ls_sheet.importing.grammar.tokens import Token, Tokens, grouped, has, text_of
from ls_sheet.importing.lexicon import fields, headers
from ls_sheet.importing.lexicon.phrases import key_of
from ls_sheet.importing.lexicon.vocabulary import COLUMN_WORDS, ROW_KINDS

_COLON, _SEMICOLON = Token("mark", ":", ":", gap=" "), Token("mark", ";", ";", gap=" ")
_GEAR = (fields.WEAPONS, fields.ITEMS, fields.DAMAGE, fields.PROTECTION)
_MOST_TOKENS = 400


def with_tables_unfolded(lines: Sequence[Line]) -> Iterator[Line]:
    """What a table holds besides its facts, such as its bars, counts as the line's bullet."""
    header: list[Tokens] = []
    at, lines = 0, list(lines)
    while at < len(lines):
        # The row `Valeur` goes with the header, though `Mod.` may come before it.
        if [_row_kind(each) for each in lines[at + 1 : at + 3]] == ["other", "value"]:
            lines[at + 1], lines[at + 2] = lines[at + 2], lines[at + 1]
        line, below, at = lines[at], lines[at + 1 : at + 2], at + 1
        is_barred = bool(line.tokens) and line.tokens[0].key == "|" and len(line.tokens) < _MOST_TOKENS
        cells = _barred(line.tokens) if is_barred else []
        header = header if len(header) == len(cells) else []
        is_header = below and below[0].tokens and not header and not has(line.tokens, "number", "dice")
        if is_header and (paired := _paired(line.tokens, below[0].tokens)):
            yield _rewritten(line._replace(asides=(*line.asides, *below[0].asides)), paired, below[0].tokens)
            at += 1
        elif is_header and len(cells) > 1 and _is_header(cells):
            header = cells
            yield _rewritten(
                line, () if key_of(text_of(cells[0])) in ("nom", "name") else [*cells[0], _COLON]
            )
        elif header and any(_means(each, *_GEAR) for each in header):
            details = [_detail(*each) for each in zip(header[1:], cells[1:], strict=True) if each[1]]
            yield _rewritten(line, [*cells[0], *(token for each in details for token in each)])
        elif header:
            # Only a column of scores is sure: what follows it, such as a modifier, stays apart.
            gap = [_SEMICOLON] * (key_of(text_of(header[1])) in ("score", "valeur", "value"))
            others = [token for cell in cells[2:] if cell for token in (*gap, *cell)]
            yield _rewritten(line, [*cells[0], _COLON, *cells[1], *others])
        else:
            is_form = len(cells) == 2 or any(
                headers.is_known(text_of(each)) or has(each, "number") for each in cells
            )
            yield _rewritten(line, side_by_side(cells)) if is_form else line


def _row_kind(line: Line) -> str:
    key = line.tokens[1].key if len(line.tokens) > 1 and line.tokens[0].key == "|" else ""
    return "value" if key in COLUMN_WORDS else "other" * (key in ROW_KINDS)


def _rewritten(line: Line, tokens: Tokens, below: Tokens = ()) -> Line:
    kept = [(each.start, each.end) for each in tokens]
    left = [
        each for each in (*line.tokens, *below) if not any(start <= each.start < end for start, end in kept)
    ]
    return line._replace(tokens=tokens, bullet=(*line.bullet, *left), indent=0)


def _barred(tokens: Tokens) -> list[Tokens]:
    cells: list[list[Token]] = [[]]
    for token in tokens:
        if token.key in ("|", "||", "│"):
            cells += [[] for _ in token.key]
        else:
            cells[-1].append(token if cells[-1] else token._replace(gap=" "))
    return list(cells[not cells[0] : len(cells) - (not cells[-1])])


def _paired(top: Tokens, below: Tokens) -> list[Token]:
    """`FOR CON` above `14 12` becomes `FOR : 14 ; CON : 12`."""
    if not 1 < len(top) < _MOST_TOKENS or len(below) > _MOST_TOKENS or not has(below, "number"):
        return []
    if any(each.key in ("|", "│") for each in top):
        labels, values = _barred(top), _barred(below)
    else:
        is_wide = [len(each.gap) > 1 or each.gap == "\t" for each in top]
        labels = _cut(top, is_wide if any(is_wide[1:]) else [bool(each.gap) for each in top])
        row = grouped(below)
        values = _cut(row, [bool(each.gap) and each.kind != "group" and each.key != "%" for each in row])
    # A first column may say what the row is: `Valeur`.
    if values and len(values) - len(labels) in (0, 1) and key_of(text_of(values[0])) in COLUMN_WORDS:
        labels, values = labels[len(labels) == len(values) :], values[1:]
    is_known_row = any(headers.names_a_score(text_of(each)) for each in labels)
    checked = values[:1] if top[0].key == "|" else values
    is_wordy = any(each.key == ":" for each in top) or any(has(each[:1], "word") for each in checked)
    if len(labels) != len(values) or len(labels) < 2 or not is_known_row or is_wordy:
        return []
    pairs = [
        (*label, _COLON, *value, _SEMICOLON) for label, value in zip(labels, values, strict=True) if value
    ]
    return [token for pair in pairs for token in pair][:-1]


def _cut(tokens: Tokens, starts: Sequence[bool]) -> list[Tokens]:
    places = [at for at, is_start in enumerate(starts) if is_start or not at]
    return [tokens[start:end] for start, end in zip(places, [*places[1:], len(tokens)], strict=True)]


def _is_header(cells: Sequence[Tokens]) -> bool:
    """`Compétence | Score`, or `Arme | Dégâts | Poids`."""
    first, others = cells[0], [text_of(each) for each in cells[1:]]
    is_list = _means(first, fields.SKILLS, fields.STAT_LINE, fields.NAME, *_GEAR)
    return is_list and any(key_of(each) in COLUMN_WORDS or headers.is_known(each) for each in others)


def _means(cell: Tokens, *columns: fields.Column) -> bool:
    return headers.column_named(text_of(cell)) in columns or key_of(text_of(cell)) == "objet"


def _detail(header: Tokens, cell: Tokens) -> Tokens:
    """`(Dégâts 1D8)`. The header's words are copies, which stand nowhere in the text."""
    label = [each._replace(start=0, end=0, gap=each.gap * bool(at)) for at, each in enumerate(header)]
    label = [Token("word", "score", "score")] if key_of(text_of(header)) in COLUMN_WORDS else label
    inside = cell if _means(header, fields.NOTES) else [*label, *cell]
    return [
        Token("mark", "(", "(", cell[0].start, gap=" "),
        *inside,
        Token("mark", ")", ")", end=cell[-1].end),
    ]


def side_by_side(cells: Sequence[Tokens]) -> list[Token]:
    """A cell with no number labels the next one."""
    tokens: list[Token] = []
    is_label = False
    for cell in filter(None, cells):
        if tokens and tokens[-1].key != ":":
            tokens.append(_COLON if is_label else _SEMICOLON)
        tokens += cell
        is_label = not is_label and not has(cell, "number", "dice")
    return tokens
