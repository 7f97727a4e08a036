"""Turns off the frameworks' telemetry, and blocks the network."""

import os
import sys
from pathlib import Path

_SETTINGS = {
    "LANGSMITH_TRACING": "false",
    "LANGSMITH_TRACING_V2": "false",  # this one is read first
    "AUTOGEN_DISABLE_RUNTIME_TRACING": "true",
    "CREWAI_DISABLE_TELEMETRY": "true",
    "CREWAI_DISABLE_TRACKING": "true",
    "CREWAI_DISABLE_VERSION_CHECK": "true",
    "CREWAI_TRACING_ENABLED": "false",
    "ANONYMIZED_TELEMETRY": "false",  # Chroma, which CrewAI brings
    "OTEL_SDK_DISABLED": "true",
    "PYTHON_DOTENV_DISABLED": "true",  # CrewAI would load any .env that it finds
}
_NETWORK_EVENTS = {"socket.connect", "socket.sendto", "socket.sendmsg", "socket.getaddrinfo", "socket.gethostbyname"}


def go_offline(scratch: Path) -> list[str]:
    """Refuse all use of the network, and return a list that gains each attempt. Call it before importing frameworks."""
    os.environ.update(_SETTINGS, CREWAI_STORAGE_DIR=str(scratch / "crewai"))
    attempts: list[str] = []

    def refuse_network(event: str, arguments: tuple[object, ...]) -> None:
        if event in _NETWORK_EVENTS:
            attempts.append(f"{event}{arguments}")
            raise PermissionError("the experiment uses no network")

    sys.addaudithook(refuse_network)
    return attempts
