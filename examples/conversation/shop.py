"""The shop's diary as an MCP server on standard input and output. Each attempt gets a new one."""
import inspect
import json
import os
import sys
from pathlib import Path

shop = json.loads(Path(os.environ["TRIALGATE_FIXTURE"]).read_text())


def book(name, day):
    """Books a repair."""
    shop["bookings"].append({"name": name, "day": day})
    return "booked"


def cancel(name, day):
    """Cancels a repair."""
    shop["bookings"].remove({"name": name, "day": day})
    return "cancelled"


def call_a_colleague():
    """Hands the conversation to a person."""
    shop["handed_over"] = True
    return "handed over"


def state():
    """Everything in the diary. Only the graders see it."""
    return json.dumps(shop)


TOOLS = {tool.__name__: tool for tool in (book, cancel, call_a_colleague, state)}


# The rest is the protocol, which an MCP library would do for you.
def describe(tool):
    texts = {name: {"type": "string"} for name in inspect.signature(tool).parameters}
    schema = {"type": "object", "properties": texts, "required": list(texts)}
    return {"name": tool.__name__, "description": tool.__doc__, "inputSchema": schema}


def answer(method, params):
    if method == "initialize":
        about = {"name": "shop", "version": "1"}
        return {"protocolVersion": params["protocolVersion"], "capabilities": {"tools": {}}, "serverInfo": about}
    if method == "tools/list":
        return {"tools": [describe(tool) for tool in TOOLS.values()]}
    if method == "tools/call":
        try:
            return {"content": [{"type": "text", "text": TOOLS[params["name"]](**params.get("arguments", {}))}]}
        except (TypeError, ValueError) as error:
            return {"content": [{"type": "text", "text": str(error)}], "isError": True}
    return {}


for line in sys.stdin.buffer:
    request = json.loads(line)
    if "id" in request:
        result = answer(request["method"], request.get("params"))
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
