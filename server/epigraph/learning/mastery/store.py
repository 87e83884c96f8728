"""Storing a fit. `weights.load_weights` reads it back."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from epigraph.access.workspaces import lock_workspace
from epigraph.db.database import Transaction
from epigraph.learning.mastery.answers import Place
from epigraph.learning.mastery.weights import ITEM_SIZE, WEIGHTS_VERSION, Edition, Weights


async def replace_weights(tx: Transaction, editions: Mapping[Edition, Weights]) -> None:
    await lock_workspace(tx)
    for edition, weights in editions.items():
        places = _places_by_proposition(weights)
        await tx.run(
            "mastery/save_weights",
            id=edition,
            fit={
                "version": WEIGHTS_VERSION,
                "intercepts": list(weights.intercepts),
                "masterySlopes": list(weights.mastery_slopes),
                "answerSlopes": list(weights.answer_slopes),
            },
            propositions=[
                {"id": id, "intercepts": list(own), "places": places.get(id, [])}
                for id, own in weights.propositions.items()
            ],
            questions=[
                {"id": item, "weights": list(own)}
                for item, own in weights.items.items()
                if isinstance(item, str)
            ],
        )
    await tx.run("mastery/delete_unweighed_questions")


def _places_by_proposition(weights: Weights) -> dict[str, list[float]]:
    """Each proposition's places end to end, since a property cannot hold nested lists."""
    numbered: dict[str, dict[int, Sequence[float]]] = defaultdict(dict)
    for item, own in weights.items.items():
        if isinstance(item, Place):
            numbered[item.proposition_id][item.number] = own
    unknown = [0.0] * ITEM_SIZE
    return {
        id: [weight for number in range(max(places) + 1) for weight in places.get(number, unknown)]
        for id, places in numbered.items()
    }
