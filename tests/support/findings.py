"""Building findings, and sending them as a caller would."""

RUN = (
    "run { id status proposer modelCalls propositionsAdded linksAdded eventsWritten"
    " drops { ref rule reason } error { code rule } propositions { nodes { id statement kind } } }"
)
WRONG_RULE = "When the bottoms are different you just add the tops and add the bottoms"


def claim(id, statement, *quotes, kind="truth", **more):
    return {
        "id": id,
        "statement": statement,
        "kind": kind,
        "evidence": quotes or [statement],
    } | more


def link(source, type, target, *quotes):
    return {"source": source, "type": type, "target": target, "evidence": quotes}


# What a capable model finds in the sample lesson, beyond its plan.
LESSON_FINDINGS = {
    "propositions": [
        claim(
            "p1",
            "The denominator names the size of the pieces",
            treeNodeId="denominator",
        ),
        claim(
            "p2",
            "To add fractions with different denominators, first rewrite them with a common"
            " denominator",
            treeNodeId="add-unlike",
        ),
        claim(
            "m1",
            "Fractions are added by adding the numerators and adding the denominators.",
            WRONG_RULE,
            kind="misconception",
        ),
    ],
    "links": [link("p2", "breaks", "m1", "Rename both as sixths, then count")],
    "attribution": [{"toolCallId": "call_probe", "proposition": "p1"}],
}


async def save(api, content, id="chat", learner="sam", **more):
    arguments = {"id": id, "learnerId": learner, "content": content, "extract": False} | more
    return (await api.do("chatSave", "chat { id extracted }", **arguments))["chat"]


async def extract(api, id="chat", proposal=None):
    return (await api.do("chatExtract", RUN, chatId=id, proposal=proposal))["run"]


async def teach(api, *statements, id="chat", learner="sam", links=()):
    """A chat in which the tutor says each statement. Links are (index, type, index)."""
    await save(api, "Student: Hello\nTutor: " + " ".join(statements), id, learner)
    proposal = {
        "propositions": [claim(f"p{n}", each) for n, each in enumerate(statements)],
        "links": [link(f"p{a}", type, f"p{b}", statements[a]) for a, type, b in links],
    }
    return await extract(api, id, proposal)


def ids_by_statement(run):
    return {each["statement"]: each["id"] for each in run["propositions"]["nodes"]}
