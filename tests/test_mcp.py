import asyncio
import json
import os
import re
import sys

import pytest
from writing import collect, judgment, prose

from nazeer import Collection, sample

mcp = pytest.importorskip("mcp")

DRAFT = 'Tenant v Landlord (Invented), (2004) 0 SCC 3 held: "He may not be his own bailiff."'
CALLS = {
    "search": {"text": sample.SITUATION, "top": 3},
    "lookup": {"text": "(2004) 0 SCC 3"},
    "find": {"expression": "quicker", "sort": "cited", "kind": "cases"},
    "show": {"id": "invented-lodger"},
    "citator": {"id": "invented-lodger"},
    "provision": {"text": "498A IPC"},
    "check": {"text": DRAFT},
    "list": {"text": "lodger"},
    "status": {},
    "forum": {},
}


def test_every_tool_through_a_stdio_client(tmp_path, capfd):
    sample.add_to(Collection(tmp_path / "stored"))
    arguments = ["-m", "nazeer", "mcp", "--collection", str(tmp_path / "stored")]

    async def talk():
        program = mcp.StdioServerParameters(
            command=sys.executable, args=arguments, env=dict(os.environ)
        )
        async with mcp.Client(program) as client:
            tools = (await client.list_tools()).tools
            answers = {name: await client.call_tool(name, given) for name, given in CALLS.items()}
            return tools, answers, await client.call_tool("find", {"expression": "(secret"})

    tools, answers, refused = asyncio.run(talk())
    assert {tool.name for tool in tools if tool.annotations.read_only_hint} == set(CALLS)
    assert len(tools) == len(CALLS)
    got = {name: json.loads(answer.content[0].text) for name, answer in answers.items()}
    assert got["search"]["cases"][0]["id"] == "invented-tenant"
    assert got["search"]["cases"][0]["passages"]
    assert got["lookup"]["authorities"][0]["id"] == "invented-tenant"
    assert got["find"]["total"] == 1
    assert [each["number"] for each in got["show"]["paragraphs"]] == ["1", "2", "3", "4"]
    assert got["show"]["warnings"][0]["kind"] == "overruled"
    assert got["citator"]["citing"][0]["treatment"] == "overruled"
    assert got["provision"]["id"] == "invented-ipc-498a"
    assert got["check"]["quotations"][0]["verdict"] == "exact"
    assert [each["id"] for each in got["list"]["documents"]] == ["invented-lodger"]
    assert got["status"]["cases"] == 18
    assert refused.is_error
    assert "not closed" in refused.content[0].text
    assert "secret" not in capfd.readouterr().err


def test_the_sdks_tracing_is_off(tmp_path):
    from nazeer.mcp import server

    modules = [type(each).__module__ for each in server(Collection(tmp_path)).middleware]
    assert not [name for name in modules if "otel" in name]


def test_a_long_judgment_comes_whole_in_parts(tmp_path):
    from nazeer.mcp import server

    text = judgment("Alpha v Beta", "1 May 1990", prose(1, 5000), prose(2, 4000))
    tools = server(collect(tmp_path, long=text))
    parts, start = [], 0
    while start is not None:
        answer = asyncio.run(tools.call_tool("show", {"id": "long", "start": start}))
        part = json.loads(answer.content[0].text)
        parts.append("\n".join(each["text"] for each in part["paragraphs"]))
        start = part["next_start"]
    assert len(parts) == 3
    assert part["head"] + "".join(parts) == text.rstrip()


@pytest.mark.parametrize(
    ("name", "arguments", "said"),
    [
        ("find", {"expression": "bail", "date_from": "2015-01-01"}, "'date_from'.*before, after"),
        ("status", {"top": 1}, "no argument 'top'"),
        ("search", {"text": "bail", "top": 51}, "top: .* 50"),
        ("find", {"top": "many"}, "expression: .*required; top: "),
    ],
)
def test_a_bad_argument_is_refused_in_one_line(tmp_path, name, arguments, said):
    from nazeer.mcp import server

    async def call():
        async with mcp.Client(server(Collection(tmp_path))) as client:
            return await client.call_tool(name, arguments)

    answer = asyncio.run(call())
    assert answer.is_error
    assert re.fullmatch(f".*{said}.*", answer.content[0].text)
