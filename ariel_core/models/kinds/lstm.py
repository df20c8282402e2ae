"""The published language model: one LSTM layer with a softmax. It is coded without torch."""

from typing import TYPE_CHECKING

import numpy as np

from ariel_core.coding import weights
from ariel_core.models.exact_lstm import ExactLstm
from ariel_core.models.folder import ModelFiles, Tensors
from ariel_core.models.shapes import BrowserParts, Rate, Shape, Width
from ariel_core.models.text_model import TextModel
from ariel_core.models.writable import writable

if TYPE_CHECKING:
    from ariel_core.models.networks.lstm import Lstm

_MOST_IN_A_BROWSER = 8_000_000  # parameters: a larger network would take too long for each word


class LstmShape(Shape):
    """An LSTM's sizes. A kind with another output head extends this, and replaces `build`."""

    kind: str = "lstm"
    embedding: Width = 64
    hidden: Width = 140
    dropout: Rate = 0.0

    def build(self, vocabulary_size: int, max_length: int) -> "Lstm":
        from ariel_core.models.networks.lstm import Lstm, Softmax

        return Lstm(self, vocabulary_size, lambda: Softmax(self.hidden, vocabulary_size))

    def open_language(self, files: ModelFiles) -> TextModel:
        card = files.card
        if self.kind == "lstm":
            model = ExactLstm(self.tensors(files), card.max_length)
        else:
            from ariel_core.models.networks.lstm import ExactHead

            head = ExactHead(files)
            model = ExactLstm(head.tensors(), card.max_length, head)
        fingerprint = card.fingerprint([card.weights_sha256, weights.GRID, weights.TOP])
        return TextModel.stored(files, writable(model, card.vocabulary.build()), fingerprint)

    def for_browser(self, language: TextModel) -> BrowserParts | None:
        if not language.files or self.kind != "lstm" or language.prompt:
            return None
        if language.files.card.vocabulary.kind == "listed":  # a browser would lower their case
            return None
        tensors = self.tensors(language.files)
        is_half = all(tensor.dtype == np.float16 for tensor in tensors.values())
        is_small = sum(tensor.size for tensor in tensors.values()) <= _MOST_IN_A_BROWSER
        return BrowserParts(tensors, {}) if is_half and is_small else None

    def tensors(self, files: ModelFiles) -> Tensors:
        """Return the weights of an LSTM with a softmax, under torch's names for them."""
        words, gates = len(files.card.vocabulary.build().labels), 4 * self.hidden
        sizes = {
            "embed.weight": (words, self.embedding),
            "lstm.weight_ih_l0": (gates, self.embedding),
            "lstm.weight_hh_l0": (gates, self.hidden),
            "lstm.bias_ih_l0": (gates,),
            "lstm.bias_hh_l0": (gates,),
            "output.weight": (words, self.hidden),
            "output.bias": (words,),
        }
        return files.tensors(sizes)
