"""The exception with which any step of the planner gives up one attempt."""


class BuildingPlanFailed(Exception):
    """One attempt at a plan has failed, and another may succeed. `why` follows the building's id in a refusal."""

    def __init__(self, rule: str, why: str) -> None:
        super().__init__(why)
        self.rule = rule
        self.why = why
