"""Check JSON against the published schema, and also refuse the unknown keys that it allows."""

from jsonschema import Draft202012Validator

from support import sites


def validator(site, name):
    schema = sites.api(site, "schema")
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(_closed({"$ref": f"#/$defs/{name}"}, schema["$defs"]))


def _closed(node, definitions):
    """Return a schema with its references filled in, which allows no key that it does not list."""
    if isinstance(node, list):
        return [_closed(each, definitions) for each in node]
    if not isinstance(node, dict):
        return node
    node = {key: _closed(value, definitions) for key, value in node.items()}
    parts = node.pop("allOf", [])
    if reference := node.pop("$ref", None):
        parts.append(_closed(definitions[reference.rpartition("/")[2]], definitions))
    for part in parts:
        merged = part | node
        if "properties" in part:
            merged["properties"] = part["properties"] | node.get("properties", {})
            merged["required"] = part.get("required", []) + node.get("required", [])
        node = merged
    return {"additionalProperties": False} | node if "properties" in node else node
