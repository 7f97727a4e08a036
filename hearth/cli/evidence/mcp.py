"""`hearth mcp`"""

from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.evidence.options import PolicyFile, Unconfined, evidence_reporting


def mcp(
    folder: Annotated[Path, typer.Option(help="Where builds are kept. The tools read nothing outside it.")] = Path(
        "builds"
    ),
    key: Annotated[Path | None, typer.Option(help="The key that signs receipts. By default, a temporary one.")] = None,
    policy: PolicyFile = None,
    unconfined: Unconfined = False,
) -> None:
    """Serve catalog, build, inspect, render and check to an agent, over standard input and output."""
    with evidence_reporting(as_json=False, extra="mcp"):
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        from hearth.evidence.confinement.sandbox import require_bubblewrap
        from hearth.evidence.gate.policy import read_policy
        from hearth.evidence.keys import read_key
        from hearth.evidence.mcp_server import Tools, server

        if not unconfined:
            require_bubblewrap()
        signer = read_key(key) if key else Ed25519PrivateKey.generate()
        folder.mkdir(parents=True, exist_ok=True)
        tools = Tools(folder, read_policy(policy), signer, not unconfined)
    server(tools).run("stdio")
