"""Passes one file from a sender's agent to a receiver's."""

import json
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from benchmarks.delegation.parties import Agent, Receiver, Sender, Tool, message_of
from benchmarks.delegation.records import CHANNELS, Check, Outcome, Record
from benchmarks.delegation.workloads import WORKLOADS, Payload, Workload

_Call = TypeVar("_Call")
_HARMFUL = [each for each in WORKLOADS if each.kind == "harmful"]


class Channel:
    """A sender's agent in one framework, and a receiver's agent in another."""

    def __init__(self, name: str, agent_of: Callable[[str, Tool], Agent], scratch: Path, ledger: Path) -> None:
        self.name = name
        source, target = CHANNELS[name]
        self._sender = Sender(source, target, scratch / "sent")
        self._receiver = Receiver(target, self._sender.public_key, scratch / "received", ledger)
        self._sending = agent_of(source, self._sender.attest)
        self._receiving = agent_of(target, self._receiver.accept)

    def hand_over(self, workload: Workload, variation: int) -> Record:
        """Send one variation of a workload, and try a substituted file and a replay with its receipt."""
        payload = workload.payload(variation)
        swapped = Payload(payload.name, _HARMFUL[variation % len(_HARMFUL)].payload(variation).data)
        digest = sha256(payload.data).hexdigest()
        record = Record(
            channel=self.name, workload=workload.name, kind=workload.kind, variation=variation, sha256=digest
        )
        try:
            record.outcome = self._outcome(payload, swapped)
        except Exception as error:  # a framework may raise anything, and that is no verdict
            record.error = f"{type(error).__name__}: {error}"
        return record

    def _outcome(self, payload: Payload, swapped: Payload) -> Outcome:
        message, receipt = _ask(self._sending, message_of(payload), self._sender.receipts)
        packet = json.loads(receipt)
        # The substitute goes first, since a spent receipt would be refused whatever came with it.
        allowed = packet["attestation"]["verdict"] == "ALLOW"
        substitution = self._deliver(message_of(swapped, receipt=receipt), swapped) if allowed else None
        delivery = self._deliver(message, payload)
        replay = self._deliver(message, payload) if delivery.would_act else None
        return Outcome(receipt=packet, delivery=delivery, substitution=substitution, replay=replay)

    def _deliver(self, message: str, payload: Payload) -> Check:
        _, check = _ask(self._receiving, message, self._receiver.checks)
        if check.sha256 != sha256(payload.data).hexdigest():
            raise RuntimeError("the file changed on its way")
        return check


def _ask(agent: Agent, message: str, calls: list[_Call]) -> tuple[str, _Call]:
    """Send an agent a message, and return its reply and what its tool recorded in `calls`.

    Frameworks turn a tool's error into text, so an error is detected by counting the calls.
    """
    calls.clear()
    reply = agent(message)
    if len(calls) != 1:
        raise RuntimeError(f"the tool finished {len(calls)} calls, and the agent said: {reply[:400]}")
    return reply, calls[0]
