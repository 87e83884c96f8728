from epigraph.core.text.agreement import disagreement


def difference(a: str, b: str) -> str | None:
    return disagreement(a, b)
