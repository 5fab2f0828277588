"""The OpenAPI document, against real replies and a client that is generated from it."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import solver

from .serving import ask

DATA = Path(__file__).parents[2] / "data"
UNSEEN, PLAYED, TABLE = (
    (DATA / f"{name}.txt").read_text(encoding="utf-8") for name in ("unseen", "played", "ten-twenty-thirty-table")
)
TENS = {"deal": "random:1", "game": "10-20-30", "trials": 10}
STUCK = {"piles": [{"down": ["??"], "up": ["2C"]}], "foundations": [0, 2, 2, 2], "ranks": 2}
PICK = "game: 10-20-30\ndiscards: -\n" + "".join(
    f"column {number}: {values}\n"
    for number, values in enumerate(["1 2 5 2 7", *["10 3 9 5"] * 3, "10 4 9 4", "6 6 6 7", "10 10 8 8"], 1)
)
BLIND = {"deal": "random:7", "vegas": True, "blind": True, "trials": 0}

# A route, a body, and some text that shows its reply to be of the kind that was meant.
KINDS = {
    "win": ("solve", {"deal": "random:3", "difficulty": True, "cross_check": True}, '"winnable": true'),
    "shortest": ("solve", {"deal": "random:3", "shortest": True, "max_states": 20_000}, '"lower_bound"'),
    "loss": ("solve", {"deal": "random:1", "vegas": True, "most_cards": True}, '"most_cards"'),
    "undecided": ("solve", {"deal": "random:1", "max_states": 1, "passes": "unlimited"}, '"undecided"'),
    "unseen": ("solve", {"deal": UNSEEN, "trials": 5}, '"odds"'),
    "other rules": ("solve", {"deal": "random:3", "build": "any-suit", "empty": "any", "passes": 2}, '"build"'),
    "warning": ("solve", {"deal": solver.parse("random:3").to_dict(), "policy": "look-ahead"}, '"warnings"'),
    **{name: ("solve", TENS | {"variant": name}, '"evidence"') for name in solver.CHOICES["variant"]},
    "table": ("solve", {"deal": solver.parse(TABLE).to_dict(), "trials": 10}, '"columns_left"'),
    "pick": ("solve", {"deal": PICK, "trials": 10}, '"pattern"'),
    "deck": ("solve", {"deal": list(solver.parse("random:1", game="10-20-30").stock), "trials": 0}, '"variant"'),
    "advice": ("advise", {"deal": UNSEEN, "trials": 5}, '"stuck": false'),
    "quick advice": ("advise", BLIND | {"hide_stock": True, "played": ["draw"]}, '"alternatives": [{'),
    "stuck": ("advise", {"deal": STUCK}, '"stuck": true'),
    "advised pick": ("advise", {"deal": PICK, "trials": 10}, '"leaves"'),
    "no pick due": ("advise", TENS, '"picks": []'),
    "analysis": ("analyze", {"deal": "random:3", "draw": 3, "most_cards": True}, '"keeps_win": true'),
    "lost analysis": ("analyze", {"deal": "random:1", "vegas": True, "most_cards": True}, '"winnable": false'),
    "cut short": ("analyze", {"deal": "random:1", "max_states": 1}, '"verdict": "undecided"'),
    "review": ("analyze", {"deal": "random:19", "draw": 3, "quick": True, "played": PLAYED}, '"fatal_move": "'),
    "blind review": ("analyze", BLIND | {"played": ["draw"] * 8}, '"instead"'),
}


@pytest.fixture(scope="module")
def document(address):
    return ask(address, "/openapi.json")[1]


def schemas_in(value):
    if isinstance(value, dict) and isinstance(value.get("type"), str):
        yield value
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from schemas_in(part)


def validate(value, message, document):
    """As a client would, except that a key which the schema lacks is a fault."""
    schema = message["content"]["application/json"]["schema"] | {"components": document["components"]}
    closed = json.loads(json.dumps(schema))
    for each in schemas_in(closed):
        if each["type"] == "object":
            each.setdefault("additionalProperties", False)
    Draft202012Validator(closed).validate(value)


@pytest.mark.parametrize(("route", "body", "sign"), KINDS.values(), ids=KINDS)
def test_a_request_and_its_reply_fit_the_document(address, document, route, body, sign):
    operation = document["paths"][f"/api/{route}"]["post"]
    validate(body, operation["requestBody"], document)
    status, reply = ask(address, f"/api/{route}", body)
    assert status == 200, reply
    validate(reply, operation["responses"]["200"], document)
    assert sign in json.dumps(reply)


def test_a_refusal_fits_the_document(address, document):
    status, reply = ask(address, "/api/advise", {"deal": "5C"})
    validate(reply, document["paths"]["/api/advise"]["post"]["responses"][str(status)], document)


def test_everything_has_a_type_and_may_grow(document):
    for schema in schemas_in(document):
        assert schema.get("additionalProperties") is not False
        parts = [schema["items"]] if schema["type"] == "array" else schema.get("properties", {}).values()
        assert all(parts), f"a field of type Any needs a type: {schema}"
    for name in ("game", "build", "empty", "variant", "policy", "format"):
        assert document["components"]["schemas"][name.title()]["enum"] == list(solver.CHOICES[name])


def test_a_generated_client_calls_each_route(address, document, tmp_path, monkeypatch):
    (tmp_path / "openapi.json").write_text(json.dumps(document))
    (tmp_path / "config.json").write_text('{"post_hooks": []}')  # which would only tidy the code
    options = "generate --path openapi.json --config config.json --meta none --output-path made --fail-on-warning"
    subprocess.run([sys.executable, "-m", "openapi_python_client", *options.split()], cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    models = import_module("made.models")

    with import_module("made").Client(address, httpx_args={"trust_env": False}) as client:

        def call(route, **options):
            body = getattr(models, f"{route.title()}Body")(**options)
            return import_module(f"made.api.default.{route}").sync(client=client, body=body)

        position = solver.parse("random:3", draw=3)
        result = call("solve", deal=models.KlondikePositionInput.from_dict(position.to_dict()), passes="unlimited")
        assert result.rules.draw == 3
        assert solver.verify(position, result.moves)
        result = call("solve", deal="random:1", game=models.Game("10-20-30"), variant=models.Variant.CONTEST)
        assert result.rules.variant is models.Variant.CONTEST
        assert result.evidence.lines[0].cards_dealt == result.cards_dealt
        assert 0 < call("advise", deal="random:3", blind=True, trials=0).chance.share < 1
        assert call("advise", deal=PICK, trials=10).picks[0].leaves
        assert call("analyze", deal="random:19", draw=3, quick=True, played=PLAYED).review.first_lost
        assert "draw must be" in call("solve", deal="random:1", draw=0).error
