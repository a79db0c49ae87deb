"""A node's result in words, from its line of the outline alone."""

from collections import defaultdict

from .outline import attributes, children, head_of, port_value
from .results import FAILED, RUNNING, SKIPPED, SUCCEEDED
from .thought import TreeNode
from .wording import Outline, is_named

# What it means when each succeeds, and when it fails. Any other node is shown with its ports.
_CONDITIONS = {
    "ScriptCondition": ("{code}", "{code} was false"),
    "IsSet": ("{key} was set", "{key} was not set"),
    "Chance": ("a chance of {probability} came up", "a chance of {probability} did not come up"),
    "Exists": ("some {tag} was left", "no {tag} was left"),
    "Near": ("it was within {within} of {to}", "it was not within {within} of {to}"),
    "CanReach": ("it could walk to {to}", "it could not walk to {to}"),
    "ClearShot": ("it had a clear line to {at}", "it had no clear line to {at}"),
    "InViewOf": ("it was in view of {player}", "it was out of view of {player}"),
    "IsHeldUp": ("its move was held up", "its move was not held up"),
    "IsLit": ("{at} was lit", "{at} was dark"),
    "IsReady": ("{action} was ready", "{action} was not ready"),
    "HasRole": ("it had the role {role}", "it did not have the role {role}"),
    "InSquad": ("it was in a squad", "it was in no squad"),
    "IsShutOut": ("crates shut it out", "no crates shut it out"),
    "WasHit": ("it was under fire", "it was not under fire"),
    "IsWayRound": ("the way to {to} was a long one round", "there was a fairly straight way to {to}"),
    "StaysPut": ("{who} had stayed put", "{who} had not stayed put"),
    "CanPerform": ("{action} could begin", "{action} could not begin"),
    "MyTurn": ("it was its turn", "it was not its turn"),
}
_FAILURES = {
    "Cooldown": "a cooldown of {msec} ms had not run out",
    "Timeout": "its time limit of {msec} ms ran out",
    "RunQuery": "the query '{query}' found no point",
    "Perform": "the action '{action}' could not begin, or was broken off",
    "MoveTo": "it had no way to {goal}",
    "PreferReachable": "it could walk to nobody that it sensed",
    "NextPatrolPoint": "it had no patrol route",
}
_UNDER_WAY = {
    "Delay": "it was waiting out a delay of {delay_msec} ms",
    "Sleep": "it was sleeping",
    "RunQuery": "it was waiting for the query '{query}'",
    "Perform": "it was doing the action '{action}'",
    "MoveTo": "it was on its way to {goal}",
}
_GATES = {
    SKIPPED: {"_skipIf": "true", "_while": "false"},
    FAILED: {"_failureIf": "true"},
    SUCCEEDED: {"_successIf": "true"},
}


def is_condition(node: TreeNode) -> bool:
    """The first recordings do not say, but they had few conditions besides the stock ones."""
    return node.condition or node.type in _CONDITIONS


def phrase(outline: Outline, index: int, result: str, entered: bool = False) -> str:
    """A clause such as "no sergeant was left". `entered` says of a guard above a branch that it let the tree in."""
    node = outline[index]
    own = attributes(node)
    gates = [f"{gate} ({_bare(own[gate])}) was {was}" for gate, was in _GATES.get(result, {}).items() if gate in own]
    if gates and (result == SKIPPED or children(outline, index)):
        return ", or ".join(gates)
    ports = defaultdict(lambda: "its place", {port: _bare(port_value(outline, index, port)) for port in own})
    return ", or ".join([_template(node, result, entered).format_map(ports) or _plainly(node, result), *gates])


def label(outline: Outline, index: int) -> str:
    """What to call a branch."""
    node = outline[head_of(outline, index)]
    if is_named(node) or node.type == "SubTree":
        return f"'{node.name or attributes(node).get('ID', '')}'"
    return f"the {node.type}"


def _template(node: TreeNode, result: str, entered: bool) -> str:
    if node.type == "Precondition":
        return "{if}" if entered else "{if} was false"
    if node.type.startswith("Switch"):
        return "{variable} picked this case" if entered else "{variable} picked another case"
    if node.type in ("RandomChoice", "RandomSequence", "RandomFallback"):
        return "chance picked another branch"
    if node.type == "RunOnce":
        return "it had run once already"
    if node.type in _CONDITIONS and result in (SUCCEEDED, FAILED):
        return _CONDITIONS[node.type][result == FAILED]
    return {FAILED: _FAILURES, RUNNING: _UNDER_WAY}.get(result, {}).get(node.type, "")


def _plainly(node: TreeNode, result: str) -> str:
    ports = ", ".join(f"{port} {_bare(value)}" for port, value in attributes(node).items() if port[0] != "_")
    verb = {SUCCEEDED: "succeeded", FAILED: "failed", RUNNING: "was still running"}.get(result, "was skipped")
    if node.condition and result == SUCCEEDED:
        verb = "held"
    return f"{node.type} ({ports}) {verb}" if ports else f"{node.type} {verb}"


def _bare(text: str) -> str:
    return text.replace("@", "").strip("{} ")
