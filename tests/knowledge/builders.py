"""Writing curricula briefly."""

COUNTS = "propositionsAdded propositionsUpdated linksAdded linksUpdated"
REPORT = COUNTS + " drops { ref rule }"


def items(*ids):
    return [{"id": id, "statement": f"Idea {id} holds."} for id in ids]


def edge(source, target, type="REQUIRES"):
    return {"source": source, "type": type, "target": target}


async def save(api, propositions=(), links=(), **more):
    return await api.do("curriculumSave", REPORT, propositions=propositions, links=links, **more)


def counts(report):
    return [report[name] for name in COUNTS.split()]


async def prerequisites(api, id):
    found = await api.get("proposition", "prerequisites { nodes { id } }", id=id)
    return [each["id"] for each in found["prerequisites"]["nodes"]]
