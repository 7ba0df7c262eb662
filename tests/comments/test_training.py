from itertools import product
from random import Random

import numpy as np
import pytest

from issuetree import InputError, check_comments
from issuetree.comments import model
from issuetree.comments.training import train_comments
from issuetree.comments.training.corpus import Corpus
from issuetree.comments.training.disguises import KINDS, SEEN, UNSEEN
from issuetree.comments.training.labels import read_labelled

torch = pytest.importorskip("torch")

OPENINGS = ["오늘", "어제", "역시", "정말", "이번에도", "아침부터", "저녁에", "결국", "또", "벌써"]
ENDINGS = ["나왔네", "보인다", "생각난다", "있구나", "왔어요", "말이야"]


def rows(word, label):
    return [{"text": f"{a} {word} {b}", "label": label} for a, b in product(OPENINGS, ENDINGS)]


def test_the_onnx_file_is_the_network():
    from issuetree.comments.training import storage

    texts = ["좋은 기사네요", "한심한 족속들 같으니라고 정말", "음"]
    batch = Corpus.of(texts).batch(np.arange(3))
    with torch.no_grad():
        expected = storage.load(model.BUNDLED).eval()(*map(torch.from_numpy, batch)).sigmoid()[:, 0]
    assert [check.score for check in check_comments(texts)] == pytest.approx(expected.tolist(), abs=1e-3)


def test_training_learns_a_new_slur_and_keeps_what_it_knew(tmp_path):
    texts = ["내일도 고구마단 오겠지", "내일도 무지개 오겠지", "저런 것들은 다 잡아다가 추방해야 한다 한심한 족속들"]
    assert [check.flagged for check in check_comments(texts)] == [False, False, True]
    figures = train_comments([rows("고구마단", 1) + rows("무지개", 0)], tmp_path / "own.onnx", epochs=3)
    checks = check_comments(texts, model=tmp_path / "own.onnx")
    assert (checks[0].verdict, checks[1].verdict, checks[2].flagged) == ("abusive", "clean", True)
    assert [row.disguise for row in figures] == ["none", *KINDS]
    assert figures[0].macro_f1 > 0.9


def test_training_from_scratch_learns_both_lines():
    from issuetree.comments.training import fitting, pretraining
    from issuetree.comments.training.network import Network

    labelled = read_labelled([rows("고구마단", "abusive") + rows("감자떡", "offensive") + rows("무지개", "clean")])
    corpus, everything, network = Corpus.of(labelled.texts * 3), np.arange(180), Network()
    vectors = pretraining.vectors(corpus)
    fitting.fit_companion(network, corpus, labelled.targets, np.ones(180, np.float32), everything)
    fitting.fit_cnn(
        network,
        corpus,
        labelled.targets,
        np.ones(180, np.float32),
        everything,
        epochs=10,
        rate=4e-3,
        pretrained=vectors,
        seed=0,
        on_epoch=id,
    )
    letters, grams = map(torch.from_numpy, corpus.batch(everything))
    for logits in (network.cnn(letters), network.companion(letters, grams)):
        assert ((logits > 0).numpy() == labelled.targets).mean() > 0.95


def test_labels_alone_are_not_taken_for_the_comments():
    with pytest.raises(InputError, match="is the text"):
        read_labelled([[{"label": 0}, {"label": 1}]])


def test_labels_say_which_line_they_draw():
    def table(*labels):
        return [{"text": "가", "label": label} for label in labels]

    found = read_labelled([table(1, "False", "Offensive", "clean")], [table(1, "none", "hate")]).targets
    nan = np.nan
    np.testing.assert_equal(found, [[1, nan], [0, nan], [0, 1], [0, 0], [nan, 1], [nan, 0], [nan, 1]])


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (rows("무지개", 0), "there are 0 and 60"),
        (rows("무지개", "maybe"), "input:1: the label 'maybe'"),
        ([{"text": "가"}], "--map label=COLUMN"),
    ],
)
def test_unusable_labels_are_refused_before_training(tmp_path, table, message):
    with pytest.raises(InputError, match=message):
        train_comments([table], tmp_path / "own.onnx")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("kind", ["spaces", "digits", "symbols", "invisible", "look-alikes", "stretched", "respelled"])
def test_measuring_uses_no_substitution_that_training_does(kind):
    random = Random(0)
    seen, unseen = ({KINDS[kind]("개새끼", using, random) for _ in range(200)} for using in (SEEN, UNSEEN))
    assert seen.isdisjoint(unseen)
