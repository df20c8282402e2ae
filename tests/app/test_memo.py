"""The cache of answers that all visitors share."""

import io

from ariel_core.corpus.reader import read_text
from maps import routes
from storage import store
from user_models import making


def test_an_answer_is_kept_until_one_of_its_models_grows_or_is_deleted():
    about = making.add_counts("al", read_text(io.BytesIO(b"The cat sleeps."), "pets.txt"))

    def ask(answer):
        return routes._once(about.name.encode(), ["abc", about.name], lambda: answer)

    assert [ask(b"first"), ask(b"second")] == [b"first", b"first"]
    store.grow(about.name, {})
    assert ask(b"grown") == b"grown"
    store.delete(about.name)
    assert ask(b"gone") == b"gone"
