"""Running a rule on blocks that belong to no scene."""

from hearth.blocks import BlockVolume
from hearth.geometry import Pos, Region
from hearth.kernel import BareScene, Check, Finding, Rule


def findings_in(rule: Rule, blocks: BlockVolume, **marks: Pos) -> list[Finding]:
    """What a rule finds in the whole of a volume."""
    regions = {name: Region.of(pos) for name, pos in marks.items()}
    return rule.findings(
        Check(blocks=blocks, space=blocks.box, marks=regions, terms={}, node=None, structure=BareScene())
    )
