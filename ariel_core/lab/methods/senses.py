"""What a KerBS model did with its spare senses, as seen in sentences that it makes itself."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from ariel_core.errors import ArielError
from ariel_core.lab.methods.checks import check_language
from ariel_core.lab.methods.model_samples import samples_of
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.text.vocabulary import END_TOKEN

_LEAST_USES, _LEAST_SHARE = 5, 0.1  # for a sense to count as in use
_CONTEXTS = 3


class Sense(NamedTuple):
    uses: int  # how often it was the likeliest of its word's senses
    spread: float
    contexts: list[str]  # the commonest words before it


def senses(space: ArielSpace) -> dict[str, list[Sense]]:
    """Return the words for which a KerBS model uses several senses, commonest first.

    It notes the likeliest sense at each use of a word in 4,000 of the model's samples. A sense is
    listed if it wins at least a tenth of its word's uses, and at least five.
    """
    from ariel_core.models.kinds.kerbs import KerbsLstm  # these bring torch
    from ariel_core.models.networks.layers import Batch
    from ariel_core.models.networks.lstm import read_lstm

    language = check_language(space)
    network = read_lstm(language.files)
    if not isinstance(network, KerbsLstm):
        raise ArielError("Only a KerBS model has senses. Try questions-kerbs.")
    head = network.double().output
    contexts: defaultdict[int, Counter[tuple[int, ...]]] = defaultdict(Counter)
    for batch in Batch.by_length(samples_of(language.original).sentences):
        own, real = head.senses_of(batch.targets[batch.mask])
        logits = head.sense_logits(network.read(batch)).gather(1, own).where(real, -math.inf)
        chosen = own.gather(1, logits.argmax(1, keepdim=True))[:, 0].tolist()
        rows = batch.targets.tolist()
        for sense, (row, place) in zip(chosen, batch.mask.nonzero().tolist(), strict=True):
            contexts[sense][tuple(rows[row][:place])] += 1
    words: defaultdict[int, list[Sense]] = defaultdict(list)
    for sense, seen in sorted(contexts.items(), key=lambda item: -item[1].total()):
        common = [language.vocabulary.decode(tokens) for tokens, _ in seen.most_common(_CONTEXTS)]
        spread = round(head.spreads[sense].item(), 2)
        words[int(head.owners[sense])].append(Sense(seen.total(), spread, common))
    found = {}
    for word, every in words.items():
        least = max(_LEAST_USES, _LEAST_SHARE * sum(sense.uses for sense in every))
        used = [sense for sense in every if sense.uses >= least]
        if len(used) > 1 and word != END_TOKEN:
            found[language.vocabulary.labels[word]] = used
    return found
