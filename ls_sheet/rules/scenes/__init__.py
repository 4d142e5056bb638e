"""Scenes: rolls that depend on earlier rounds, each a pure step from one moment to the next."""

from ls_sheet.rules.scenes.ascent import ASCENT
from ls_sheet.rules.scenes.chase import CHASE
from ls_sheet.rules.scenes.crossing import SWIM
from ls_sheet.rules.scenes.project import PROJECT
from ls_sheet.rules.scenes.pursuit import PURSUIT
from ls_sheet.rules.scenes.scene import Scene
from ls_sheet.rules.scenes.terror import TERROR

SCENES: dict[str, Scene] = {scene.id: scene for scene in (CHASE, SWIM, ASCENT, TERROR, PURSUIT, PROJECT)}
