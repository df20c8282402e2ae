"""From a shape to the network that it describes."""

from ariel_core.models.autoencoder import Autoencoder
from ariel_core.models.lstm import Lstm
from ariel_core.models.shapes import AutoencoderShape, NetworkShape, TransformerShape
from ariel_core.models.transformer import Transformer

Network = Lstm | Autoencoder | Transformer


def build(shape: NetworkShape, vocabulary_size: int, max_length: int) -> Network:
    match shape:
        case AutoencoderShape():
            return Autoencoder(shape, vocabulary_size)
        case TransformerShape():
            return Transformer(shape, vocabulary_size, max_length)
        case _:
            return Lstm(shape, vocabulary_size)
