"""Short ways to write an update to a situation, and to send one."""

SITUATION = """situation { id revision
    nodes { localId kind status confidence value }
    edges { localId source { localId } relationship target { localId } }
    question { node { localId } text reason } }"""
DESCRIPTION = "Late homework is rising, and we must decide whether to start a homework club."
WHY = "It matters because the homework club depends on it."


def node(id, kind="observation", status="known", **more):
    return {
        "id": id, "label": f"Node {id}", "description": "", "kind": kind, "status": status,
        "confidence": "high", "value": None, "unit": None, "evidenceIds": [],
        "dependsOn": [], "affects": [], "parentId": None, "childIds": [],
    } | more  # fmt: skip


def unknown(id, **more):
    return node(id, "unknown", "unknown", description=WHY) | more


def edge(source, relationship, target, **more):
    return {
        "id": f"{source}-{relationship}-{target}", "fromNodeId": source, "toNodeId": target,
        "relationship": relationship, "confidence": "high", "description": "",
    } | more  # fmt: skip


def change(id, previous, new, was=None, now=None):
    return {
        "nodeId": id, "previousStatus": previous, "newStatus": new,
        "previousValue": was, "newValue": now, "reason": "The answer says so.",
    }  # fmt: skip


def meaning(text="What was said.", **more):
    unsaid = dict.fromkeys(("possibleInference", "supportCategory", "resolutionGuidance"))
    return {"userSupportedMeaning": text} | unsaid | more


def candidate(id, question):
    return {"nodeId": id, "question": question, "reason": "The proposer's reason."}


def update(nodes=(), edges=(), changes=(), *, removed=(), resolved=(), **more):
    return {
        "addedNodes": list(nodes), "updatedNodes": list(changes), "addedEdges": list(edges),
        "removedEdgeIds": list(removed), "resolvedUnknownNodeIds": list(resolved),
        "affectedNodeIds": [], "selectedQuestion": None, "answerMeaning": None,
    } | more  # fmt: skip


HOMEWORK = update(
    [
        node("late", "metric", label="Late homework", value=12, evidenceIds=["answer-0"]),
        node("club", "decision", "provisional", label="Start a homework club"),
        unknown("rate", label="Rate of late homework now"),
        unknown("room", label="Whether a room is free"),
    ],
    [
        edge("club", "requires", "rate"),
        edge("club", "requires", "room"),
        edge("rate", "measures", "late"),
    ],
)


async def start(api, proposal=HOMEWORK, **more):
    arguments = {"description": DESCRIPTION, "proposal": proposal} | more
    return (await api.do("situationStart", SITUATION, **arguments))["situation"]


def at(situation):
    return {"situationId": situation["id"], "revision": situation["revision"]}


async def reply(api, situation, answer, proposal=None):
    arguments = at(situation) | {"answer": answer, "proposal": proposal}
    return (await api.do("situationAnswer", SITUATION, **arguments))["situation"]


async def skip(api, situation):
    return (await api.do("situationSkip", SITUATION, **at(situation)))["situation"]


def by_id(situation, field):
    return {each["localId"]: each[field] for each in situation["nodes"]}


def asked(situation):
    return situation["question"] and situation["question"]["node"]["localId"]
