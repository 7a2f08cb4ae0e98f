"""Prints the protocol's JSON Schema."""

import json

from edgedial.protocol.codec import json_schema

print(json.dumps(json_schema(), indent=1))
