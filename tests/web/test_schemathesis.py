import os
from pathlib import Path

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance
from watchlists.surroundings import zeppelin

import issuetree

EXAMPLES = int(os.environ.get("ISSUETREE_FUZZ_EXAMPLES", 8))
CHECKS = [not_a_server_error, response_schema_conformance]


def test_no_request_makes_a_server_error_and_replies_fit_the_schema(client, sample):
    sample.comments.add(Path(issuetree.__file__).parent / "sample" / "comments.jsonl")
    sample.watchlists.add("zeppelin")
    sample.add([zeppelin(0, id="0")])
    schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 30

    def send(case):
        case.call_and_validate(base_url=str(client.base_url), checks=CHECKS)

    quick = settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    for operation in operations:
        cases = operation.as_strategy() | operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)
        quick(given(cases)(send))()
