"""Tables, stat blocks, forum posts and pasted lists in the shapes that players write, made of `Markers`."""

import csv
import io
import re

CHARACTERISTICS = {
    "Force": ("FOR", "Force", "For."),
    "Constitution": ("CON", "Constitution", "Const."),
    "Agilité": ("AGI", "Agilité", "agilite"),
    "Intelligence": ("INT", "Intelligence"),
}
SKILLS = ("Discrétion", "Natation", "Premiers soins", "Équitation", "Vol à la tire", "Tir à l'arc", "Baratin")
WEAPONS = ("Hache", "Dague", "Épée longue", "Arbalète")
BULLETS = ("- ", "• ", "* ", "", "– ")


def scored(m, label, value):
    form = m.pick(
        *("{} {}", "{} : {}") * 3, "{}: {}", "{} = {}", "{} ({})", "{}..... {}", "{} - {}", "{}\xa0: {}"
    )
    return form.format(label, value)


def hidden(m):
    form = m.pick(
        "||{}||", "(secret : {})", "[MJ : {}]", "(MJ : {})", "(note MJ : {})", "[secret] {}", "Secret : {}"
    )
    return form.format(f"sert {m.word('secret')}")


def remark(m):
    """What people add after a value, most often nothing."""
    if m.chance.random() > 0.15:
        return ""
    return m.pick(
        lambda: f" ({m.word('notes')})",
        lambda: f" ({m.number('notes')} avec {m.word('notes')})",
        lambda: f" (+{m.number('notes')} la nuit)",
        lambda: f" sauf {m.word('notes')}",
        lambda: f" ||{m.word('secret')}||",
        lambda: f" (MJ : {m.word('secret')})",
    )()


def sentence(m):
    return m.pick(
        lambda: f"Il vient de {m.word('notes').title()}.",
        lambda: f"Doit {m.number('notes')} écus à {m.word('notes').title()}.",
        lambda: f"A servi {m.number('notes')} ans, puis a fui {m.word('notes')}.",
        lambda: f"« Par {m.word('notes').title()} ! »",
        lambda: f"Aime le {m.word('notes')}. {hidden(m)}",
        lambda: f"Signe particulier : {m.word('notes')}",
    )()


def hit_points(m, label):
    if m.chance.random() < 0.7:
        return m.number("hit_points", label=label)
    return m.pick("{}/{}", "{} / {}", "{} sur {}").format(*m.left_and_most(label))


def skill(m, name):
    text = scored(m, name, m.number("skill", name))
    if m.chance.random() < 0.2:
        child = m.word("word").title()
        return f"{text} ({child} {m.pick('', '+')}{m.number('skill', f'{name}/{child}', child)})"
    return text + remark(m)


def skills(m):
    return [
        skill(m, name) for name in m.chance.sample((*SKILLS, m.pick(*SKILLS) + " naine"), m.pick(1, 2, 3))
    ]


def dice(m, weapon, label=""):
    return f"{m.pick('1D6', '1d8', '2D4', 'D10')}{m.pick('+', '+', ' + ')}{m.number('damage', weapon, label)}"


def weapon(m, name):
    form = m.pick(
        *("{} {d}", "{} ({d})", "{} : {d}", "{} (dégâts {d})", "{}, dégâts {d}", "{} - {d}"),
        *("{} {s} ({d})", "{} {s}, {d}", "{} ({s}, {d})", "{} : {s} / {d}", "{} {s} % {d}", "{} ({d}) {s}"),
    )
    return form.format(name, d=dice(m, name), s=m.number("skill", name) if "{s}" in form else "")


def weapons(m):
    return [weapon(m, name) for name in m.chance.sample(WEAPONS, m.pick(1, 2))]


def item(m):
    name = m.word("word")
    field, form = m.pick(
        *(
            ("quantity", each)
            for each in ("{n} {}s", "{} x{n}", "{} (x{n})", "{n}x {}", "{} ({n})", "{} : {n}")
        ),
        *(("weight", each) for each in ("{} ({n} kg)", "{} {n}kg", "{} - {n} kg", "{}, {n} kg")),
        *(("protection", each) for each in ("{} (protection {n})", "{} (PA {n})", "{} prot. {n}")),
        *(("word", each) for each in ("{} ({n} m)", "{} de {n} mètres", "{} ({n} jours)", "{}", "un {}")),
        *(("word", each) for each in ("{} {n}/100", "lot divers : {n} {}s", "{} (1D4 de plus) de {n} cm")),
        *(("word", each) for each in ("{} à {n} po", "{} (valeur {n})", "{} de la chambre {n}")),
    )
    return form.format(name, n=m.number(field, "" if field == "word" else name) if "{n}" in form else "")


def items(m):
    return [item(m) for _ in range(m.pick(1, 2, 3))]


def inline(m, entries):
    return m.pick(", ", ", ", " ; ", " / ", " • ", " | ").join(entries)


def bulleted(m, entries):
    bullet = m.pick(*BULLETS)
    return "\n".join(bullet + each for each in entries)


def pasted(m, entries):
    return m.pick(inline, bulleted)(m, entries)


def _columns(m):
    """Each header, with what writes a cell under it."""

    def number(field, of, header):
        return header, lambda: m.number(field, of, header) + remark(m)

    life, arm = m.pick("PV", "Points de vie", "PdV"), m.pick(*WEAPONS)
    groups = [[number("characteristic", name, m.pick(*labels))] for name, labels in CHARACTERISTICS.items()]
    groups += [[number("skill", name, name)] for name in ("Esquive", "Pistage")]
    groups += [
        [(life, lambda: hit_points(m, life))],
        [number("moral", "", "Moral")],
        [number("counter", "XP", "XP")],
        [(m.pick("Race", "Peuple"), lambda: m.word("identity"))],
        [(m.pick("Notes", "Description", "Lieu", "Particularité"), lambda: sentence(m))],
        [(m.pick("Secret", "Notes MJ", "Info cachée", "MJ seulement", "Vrai nom"), lambda: m.word("secret"))],
        [(m.pick("Groupe", "Faction"), lambda: m.word("notes"))],
        [("Compétences", lambda: pasted(m, skills(m)))],
        [(m.pick("Inventaire", "Équipement", "Possessions"), lambda: pasted(m, items(m)))],
        m.pick(
            [("Armes", lambda: pasted(m, weapons(m)))],
            [("Arme", lambda: arm), ("Dégâts", lambda: dice(m, arm, "Dégâts"))],
            [
                ("Arme", lambda: arm),
                number("skill", arm, "Score"),
                ("Dégâts", lambda: dice(m, arm, "Dégâts")),
            ],
        ),
    ]
    return [column for group in m.chance.sample(groups, m.pick(3, 4, 5)) for column in group]


def table(m):
    columns = _columns(m)
    rows = [[m.pick("Nom", "PNJ", "Personnage"), *(header for header, _ in columns)]]
    for _ in range(m.pick(1, 2, 3)):
        name = m.name()
        rows.append([name, *(cell() if m.chance.random() < 0.9 else m.pick("", "-") for _, cell in columns)])
    if m.chance.random() < 0.25:
        rows = list(map(list, zip(*rows, strict=True)))
    if m.chance.random() < 0.3:
        cells = [[cell.replace("\n", "<br>").replace(" | ", ", ") for cell in row] for row in rows]
        lines = [f"| {' | '.join(row)} |" for row in cells]
        return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])
    csv.writer(out := io.StringIO(), delimiter=m.pick(*";\t,")).writerows(rows)
    return out.getvalue()


def _listed(m, bold, label, entries):
    if m.chance.random() < 0.5:
        return f"{bold(label + ' :')} {inline(m, entries)}"
    return f"{m.pick('', chr(10))}{bold(label + m.pick('', ' :'))}\n{bulleted(m, entries)}"


def _other_form(m):
    """Scores that hold only at times."""
    form = m.word("notes")
    return f"{m.pick('Forme de', 'Avec son', 'Monture')} {form} : Vue {m.number('notes', label=form)}"


def _block(m, title, bold, secret):
    name = m.name() + m.pick("", "", " le Borgne", ", garde", " (chef)")
    head = m.pick(title(name), title(name), f"{bold('Nom :')} {name}")
    labels = [(key, m.pick(*CHARACTERISTICS[key])) for key in m.chance.sample(list(CHARACTERISTICS), 2)]
    scores = [scored(m, label, m.number("characteristic", key, label)) + remark(m) for key, label in labels]
    scores.append(scored(m, "PV", hit_points(m, "PV")))
    parts = (
        lambda: _listed(m, bold, "Compétences", skills(m)),
        lambda: _listed(m, bold, m.pick("Armes", "Attaques"), weapons(m)),
        lambda: _listed(m, bold, m.pick("Inventaire", "Équipement", "Possessions"), items(m)),
        lambda: sentence(m),
        lambda: f"\n{bold(m.pick('Description', 'Histoire'))}\n{sentence(m)}",
        lambda: (
            f"{bold('Race :')} {m.word('identity')}{m.pick('', ',', ' -', ' /')}  Âge : {m.number('identity')} ans"
        ),
        lambda: f"{bold('Moral :')} {m.number('moral', label='Moral')}{m.pick('', ' %')}{remark(m)}",
        lambda: f"{bold('Or :')} {m.number('counter', 'Or')}{m.pick('', ' po')}",
        lambda: _other_form(m),
    )
    body = [part() for part in m.chance.sample(parts, m.pick(1, 2, 3))]
    if m.chance.random() < 0.3:
        told = secret(f"Il sert {m.word('secret')}{m.pick('.', ' depuis hier', ' depuis 3 ans')}")
        # All that stands under a heading of secrets is one.
        body.insert(len(body) if told[0] == "\n" else m.pick(0, 1, 2), told)
    return "\n".join([head, pasted(m, scores), *body])


def _blocks(m, title, bold, secrets):
    secrets = (*secrets, "Secret : {}", "Note MJ : {}", "MJ - {}", "(Pour le MJ : {})", "\nSecrets\n{}")
    blocks = [_block(m, title, bold, m.pick(*secrets).format) for _ in range(m.pick(1, 2, 2))]
    return m.pick("\n\n", "\n\n", "\n\n---\n\n").join(blocks)


def plain_blocks(m):
    return _blocks(m, m.pick(str, str.upper, "== {} ==".format), str, ())


def markdown_blocks(m):
    return _blocks(m, m.pick("# {}", "### {}", "**{}**").format, "**{}**".format, ("||{}||", "<!-- {} -->"))


def forum_post(m):
    title = m.pick("[b]{}[/b]", "[size=150][b]{}[/b][/size]", "[center][u]{}[/u][/center]").format
    text = _blocks(m, title, "[b]{}[/b]".format, ("[spoiler=MJ]{}[/spoiler]", "[hide]{}[/hide]"))
    return re.sub(r"(?m)(?:^\* .*\n)+", lambda run: f"[list]\n{run[0].replace('* ', '[*]')}[/list]\n", text)


DOCUMENTS = (table, table, plain_blocks, markdown_blocks, forum_post)
