"""The forecast, in processor time: its first figure, all its fights, and the memory that they take.

python -m tests.benchmarks.forecast
"""

import random
import time

from msgspec.structs import replace

from ls_sheet.rules.fight.forecast.forecaster import Forecaster
from ls_sheet.rules.sheet.character import Criterion, Difficulty
from tests.rules.fight.cast import RULES, sheet, sides

_FIRST_BATCH_SECONDS = 0.03


def _varied(names, count, chance):
    """Sheets that differ in every score, weapon, armour and hit point."""
    for _ in range(count):
        base = sheet(chance.choice(names))
        items = (
            replace(
                item,
                damage=item.damage
                and f"{chance.randint(1, 2)}D{chance.choice((4, 6, 8, 10))}+{chance.randint(0, 4)}",
                protection=item.protection and chance.randint(0, 5),
                quantity=chance.randint(1, 6) if item.name in ("Carreaux", "Charges") else 1,
            )
            for item in base.items
        )
        yield replace(
            base,
            items=tuple(items),
            skills=tuple(replace(skill, score=chance.randint(7, 18)) for skill in base.skills),
            action_skills={key: chance.randint(0, 6) for key in base.action_skills},
            characteristics={"Initiative": chance.randint(5, 18)},
            hit_points=chance.randint(10, 40),
            faint_threshold=chance.randint(3, 10),
            difficulty=Difficulty(Criterion(0, chance.randint(6, 14))),
        )


def _fights():
    chance, swords, guns = random.Random(1), ("guenievre", "spadassin"), ("vega", "vega", "rodeur", "drone")

    def varied(names, party, foes):
        return sides(_varied(names, party, chance), _varied(names, foes, chance))

    walled = replace(sheet("guenievre"), hit_points=9999)
    return {
        "4 against 7": sides(["guenievre"] * 4, ["spadassin"] * 7),
        "4 against 7, all different": varied(swords, 4, 7),
        "4 against 7, all different, with terror": varied(guns, 4, 7),
        "20 against 40, all different": varied(swords, 20, 40),
        "4 against 7 who cannot end it": sides([walled] * 4, [walled] * 7),
        "100 against 100, all different": varied(swords, 100, 100),
    }


def measure():
    """Figure → value. The end of a figure's name gives its unit."""
    figures, fights_by_name = {}, _fights()
    before = _peak_mebibytes()
    for name, fighters in fights_by_name.items():
        start = time.process_time()
        forecaster = Forecaster(fighters, RULES, seed=1)
        forecaster.refine(_FIRST_BATCH_SECONDS)
        figures[f"forecast, {name}: first figure, ms"] = (time.process_time() - start) * 1000
        fights = forecaster.refine().fights
        figures[f"forecast, {name}: {fights} fights, s"] = time.process_time() - start
        figures[f"forecast, {name}: peak memory added, MiB"] = _peak_mebibytes() - before
    return figures


def _peak_mebibytes():
    """Of the whole process so far, on Linux. Run this part alone, or earlier parts hide it."""
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    for name, value in measure().items():
        print(f"{name:<78}{value:>10.2f}")
