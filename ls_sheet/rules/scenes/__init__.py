"""Scenes: rolls that depend on earlier rounds, each a pure step from one moment to the next."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from ls_sheet.rules.scenes.scene import Scene


class _Scenes(Mapping[str, Scene]):
    """Every scene by its id. They are loaded at first use, since opening a sheet needs none."""

    @cached_property
    def _by_id(self) -> dict[str, Scene]:
        from ls_sheet.rules.scenes.ascent import ASCENT
        from ls_sheet.rules.scenes.chase import CHASE
        from ls_sheet.rules.scenes.crossing import SWIM
        from ls_sheet.rules.scenes.project import PROJECT
        from ls_sheet.rules.scenes.pursuit import PURSUIT
        from ls_sheet.rules.scenes.terror import TERROR

        return {scene.id: scene for scene in (CHASE, SWIM, ASCENT, TERROR, PURSUIT, PROJECT)}

    def __getitem__(self, id: str) -> Scene:
        return self._by_id[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_id)

    def __len__(self) -> int:
        return len(self._by_id)


SCENES: Mapping[str, Scene] = _Scenes()
