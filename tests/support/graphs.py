"""Reasoning graphs to propose, and the selection that reads one back."""

GRAPH = """id source summary proposer modelCalls protected staleReasons conclusion { localId }
    nodes { localId index type label detail considered breaks opens arc withdrawn
        proposition { id } entity { id } }
    links { source { localId } type target { localId } }
    arcs { index anchor { type } propositions { id } }"""
QUESTION = "Why does this learner add the denominators?"


def node(id, type, **more):
    return {"id": id, "type": type, "label": f"About {id}", "detail": f"In full, {id}."} | more


def proposal(nodes, links=()):
    """Nodes take their index from their place. A link is written `a requires b`."""
    return {
        "summary": "A summary.",
        "nodes": [{"index": index} | each for index, each in enumerate(nodes)],
        "links": [dict(zip(("source", "type", "target"), x.split(), strict=True)) for x in links],
    }


def answer_graph(ref="rename"):
    return proposal(
        [
            node("fact", "proposition", ref=ref),
            node("step", "reasoning", considered="A slip; it came twice.", opens="A repair."),
            node("end", "conclusion", breaks="They rename thirds as sixths unaided."),
        ],
        ["step requires fact", "end requires step"],
    )


async def explain(api, selection=GRAPH, **arguments):
    arguments = {"direction": QUESTION, "proposal": answer_graph()} | arguments
    return (await api.do("reasoningGraphGenerate", f"graph {{ {selection} }}", **arguments))[
        "graph"
    ]


async def plan(api, goals, selection=GRAPH, **arguments):
    made = await api.do(
        "coordinationPlanGenerate", f"graph {{ {selection} }}", goalIds=goals, **arguments
    )
    return made["graph"]


def taught(graph):
    return [[each["id"] for each in arc["propositions"]] for arc in graph["arcs"]]


def rules(errors):
    return {each["rule"] for each in errors}
