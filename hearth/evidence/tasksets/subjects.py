"""Whoever attempts the tasks: a model behind an endpoint, or a script."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from hearth.evidence.endpoint import Endpoint
from hearth.evidence.errors import EvidenceError
from hearth.evidence.tasksets.loading import templates_of
from hearth.evidence.tasksets.tasks import Task

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Subject(NamedTuple):
    provider: str
    model: str
    #: Takes the skill, which is empty in the baseline.
    reply: Callable[[Task, str], str]
    sampling: Mapping[str, int | float] = {}
    base_url: str = ""
    agent: str = "hearth"


def model_subject(endpoint: Endpoint, model: str, provider: str | None, sampling: Mapping[str, int | float]) -> Subject:
    """The provider, unless it is named, is the endpoint's host."""
    host = endpoint.host
    if not f"{model}{provider}".isprintable():
        raise EvidenceError("the name of a model or a provider must be printable text")

    def reply(task: Task, skill: str) -> str:
        return endpoint.ask(model, skill, task.prompt, **sampling)

    provider = provider or ("local" if host in _LOOPBACK else host)
    return Subject(provider, model, reply, sampling, endpoint.base_url.rstrip("/"))


def template_subject(taskset: str, template: str) -> Subject:
    """It reads no skill, so it is a control: both arms score the same."""
    if template not in (templates := templates_of(taskset)):
        raise EvidenceError(f"{taskset} has no template {template!r}; it has {', '.join(templates)}")
    return Subject("script", f"template-{template}", lambda task, _: templates[template](task))
