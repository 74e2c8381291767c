"""No input makes a route fail. docs/robustness.md tells how to run this at length."""

import os
import warnings
from collections import Counter
from contextlib import closing
from types import SimpleNamespace

import pytest
from fuzz.calls import Call
from fuzz.document import fields_of, operations
from fuzz.estate import Estate
from fuzz.pins import LEFT_OUT, is_safe, pinned
from hypothesis import settings

from support.postgres import new_database

EACH_KIND = None if settings.get_current_profile_name() == "explore" else 1
EXAMPLES = int(os.environ.get("MNOTE_TEST_EXAMPLES", 0))
PART, PARTS = map(int, os.environ.get("MNOTE_TEST_PART", "1/1").split("/"))
# They need opencode or Pi, which this server does not have, and are only ever refused.
_NEVER_SUCCEED = ("/official-view", "/session-file")


@pytest.mark.parametrize("store", ["postgresql", "sqlite"] if EXAMPLES else ["postgresql"])
def test_no_input_makes_a_route_fail(request, idle_server, store):
    from fuzz.campaign import Campaign  # Schemathesis is slow to import

    if store == "postgresql":
        url = new_database(request.getfixturevalue("postgres_url"))
        idle_server.env["MNOTE_DATABASE_URL"] = url
    safe = [each for each in operations() if is_safe(each, fields_of(each))]
    if unread := [each for each in operations() if each not in safe and not LEFT_OUT.search(each)]:
        warnings.warn(f"Left out until pins.py knows them: {unread}", stacklevel=1)
    safe = safe[PART - 1 :: PARTS]
    with Estate(idle_server) as estate, closing(Campaign(estate)) as campaign:
        for number, operation in enumerate(safe):
            campaign.try_awkward(operation, EACH_KIND)
            if EXAMPLES or number % 25 == 0:
                campaign.try_generated(operation, EXAMPLES or 3)
            campaign.read_log(operation)
            print(operation, dict(campaign.statuses[operation]), flush=True)
    answers = sum(campaign.statuses.values(), Counter())
    refused = [each for each in safe if min(campaign.statuses[each]) >= 400]
    print(f"\n{len(safe) - len(refused)} of {len(safe)} operations succeeded on {store}.")
    print(f"{answers.total()} requests: {sorted(answers.items())}. Only refused: {refused}")
    assert not campaign.faults
    if never := [each for each in refused if not any(part in each for part in _NEVER_SUCCEED)]:
        assert len(never) < len(safe) / 20, f"These need a scene: {never}"


def test_generated_places_are_pinned_to_the_tests_own():
    own = "http://127.0.0.1:1/"
    estate = SimpleNamespace(
        roots="/test/roots",
        addresses={"url": own},
        agent_command="own",
        desk=SimpleNamespace(folder="/test/notes"),
    )
    body = {"url": "http://127.0.0.1:12", "root": "/test/roots/../..", "files": ["/a/.../b", "~"]}
    body |= {"command": "other", "variables": {"A": "b"}, "origin": "download"}
    call = pinned(Call("POST /api/a/{run_id}", {"run_id": "b/install"}, body=body), estate)
    assert call.ids == {"run_id": "binstall"}
    assert call.body == {
        "url": f"{own}http://127.0.0.1:12",
        "root": "/test/roots/./.",
        "files": ["a/./b", ""],
        "command": "own",
        "variables": None,
        "origin": "off",
    }
    assert not is_safe("POST /api/a", ["mirror"])
