"""Two characters unlike those of the worked cases, and short ways to play with them."""

from collections import defaultdict

from msgspec.structs import replace

from ls_sheet.dice.sources import FaceNeeded, TypedFaces
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.scene import ONGOING, Moment
from ls_sheet.rules.sheet.character import Armour, Bonuses, Character, Criterion, Difficulty, Skill

YSOLDE = Character(
    name="Ysolde",
    characteristics={"Vue": 8, "Ouïe": 15, "Vitesse": 13},
    skills=(
        Skill("Armes", 11, None, (Skill("Épée", 9, None, (Skill("Rapière", 7),)),)),
        Skill("Mécanique", 9),
        Skill("Pierre", 5, "material", (Skill("Marbre", 4, None, (Skill("Carrare", 2),)),)),
        Skill("Bois", 6, "material"),
        Skill("Statues", 3, "object", (Skill("Bustes", 2, None, (Skill("Rois", 3),)),)),
    ),
    bonuses=Bonuses(speed=5, agility=3, strength=-1, intelligence=4, endurance=2),
    action_skills={"acrobatics": 1, "climbing": 2, "lockpicking": 2, "hacking": -1, "Détection": 3},
    athletics_level=1,
    moral=40,
    armour=Armour(-2, {"Tête": 3}),
)
BRUTE = Character(
    name="Brute",
    characteristics={"Ouïe": 9, "Vitesse": 11},
    bonuses=Bonuses(speed=2, strength=6),
    difficulty=Difficulty(load=Criterion(6, 5)),
)
# The first test of stamina already has a die.
TIRED = replace(default_rules(), stamina_start=50, stamina_per_level=0, stamina_drop=0)


def plan(action, *sheets, rules=None, **given):
    return ACTIONS[action].plan(sheets or [YSOLDE], rules or default_rules(), given)


def roll(action, faces, *sheets, rules=None, **given):
    source = TypedFaces(faces)
    resolution = plan(action, *sheets, rules=rules, **given).check.resolve(source)
    source.check_all_used()
    return resolution


class Play:
    """A scene in progress."""

    def __init__(self, scene, *sheets, rules=None, **given):
        self.scene = SCENES[scene]
        self.situation = self.scene.situation(sheets or [YSOLDE], rules or default_rules(), given)
        self.moment = Moment(0, self.scene.start(self.situation))

    def draw(self, source):
        self.moment, self.rolled = self.scene.play_round(self.situation, self.moment, source)
        self.situation = self.scene.after_round(self.situation)

    def round(self, *faces):
        """Plays a round that takes exactly these faces."""
        assert self.outcome == ONGOING
        source = TypedFaces(faces)
        self.draw(source)
        source.check_all_used()
        return self

    def correct(self, key, value):
        self.moment = replace(self.moment, counters=self.moment.counters | {key: value})
        return self

    def odds(self, rounds):
        return self.scene.odds(self.situation, self.moment, rounds)

    @property
    def outcome(self):
        return self.scene.outcome(self.situation, self.moment)

    def __getitem__(self, key):
        return self.moment.counters[key]


def enumerated(outcome_of, least=1e-8):
    """The odds found by trying every face of every die, and the chance left in chains cut short."""
    odds, missing, pending = defaultdict(float), 0.0, [((), 1.0)]
    while pending:
        faces, chance = pending.pop()
        try:
            odds[outcome_of(TypedFaces(faces))] += chance
        except FaceNeeded as needed:
            if chance < least:
                missing += chance
            else:
                pending += [((*faces, face + 1), chance / needed.sides) for face in range(needed.sides)]
    return dict(odds), missing
