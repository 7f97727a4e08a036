"""The MCP server, through the SDK's own client."""

import io
import json
import re
import sys
from base64 import b64decode
from pathlib import Path

import anyio
import pytest
from evidence_support import hearth
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from PIL import Image

pytestmark = pytest.mark.thorough


def test_an_agent_builds_looks_asks_and_is_refused(sandbox, tmp_path):
    async def talk():
        command = StdioServerParameters(command=sys.executable, args=["-m", "hearth", "mcp", "--folder", str(tmp_path)])
        async with stdio_client(command, sys.__stderr__) as pipes, ClientSession(*pipes) as session:

            async def call(tool, fails=False, **arguments):
                reply = await session.call_tool(tool, arguments)
                assert reply.isError == fails, reply.content
                return [each.text if each.type == "text" else b64decode(each.data) for each in reply.content]

            example = re.search("from hearth.*return scene", (await session.initialize()).instructions, re.DOTALL)[0]
            names = [each.name for each in (await session.list_tools()).tools]
            assert names == ["catalog", "build", "inspect", "render", "check"]
            assert "nordic" in json.loads(*await call("catalog"))["styles"]

            said, picture = await call("build", program=example, seed=str(2**64 - 1))
            built = json.loads(said)
            assert built["confinement"] == "bubblewrap" and Image.open(io.BytesIO(picture)).size == (1000, 625)
            (receipt := tmp_path / "given.json").write_text(json.dumps(built["receipt"]))
            assert hearth("verify", receipt, built["result"], "--public-key", built["public_key"])["ok"]

            file = built["file"]
            assert json.loads(*await call("check", file=file))["ok"]
            middle = {"x": built["size"][0] // 2, "y": 0, "z": built["size"][2] // 2}
            assert json.loads(*await call("inspect", file=file, **middle))["chain"]
            assert await call("render", file=file, storey=1) != [picture]
            assert "is outside" in (await call("inspect", True, file=file, x=-1, y=0, z=0))[0]
            assert "there is no file" in (await call("check", True, file=f"../{Path(__file__).name}"))[0]
            assert "line 1: importing os" in (await call("build", True, program=f"import os\n{example}"))[0]
            assert "KeyError: 'castle'" in (await call("build", True, program="castle"))[0]

    anyio.run(talk)
    assert len(list(tmp_path.glob("*.litematic"))) == 1
