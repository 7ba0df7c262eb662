import openpyxl
import pytest

from issuetree import InputError
from issuetree.sources.lexicon import read_lexicon

SYNONYMS = {"솔은": "솔미중앙은행", "NRB": "솔미중앙은행", "Lumen": "Lumen Rail"}
WORDS = {"속보", "said", "责任编辑"}


def saved(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.txt", "솔미중앙은행, 솔은, NRB\nLumen Rail, Lumen"),
        ("list.txt", "# ours\r\n솔미중앙은행\t솔은\tNRB\r\n\r\nLumen Rail = Lumen\r\n"),
        ("list.txt", "솔은, NRB => 솔미중앙은행\nLumen => Lumen Rail"),
        ("list.csv", 'sep=;\n"솔미중앙은행";"솔은";"NRB"\nLumen Rail;Lumen;\n'),
        ("list.csv", "word,variants\n솔미중앙은행,솔은,NRB\nLumen Rail,Lumen"),
        ("list.csv", 'Our synonyms,,\n동의어,비고,대표어\n"솔은, NRB",,솔미중앙은행\nLumen,checked,Lumen Rail'),
        ("list.json", '{"솔미중앙은행": ["솔은", "NRB"], "Lumen Rail": "Lumen"}'),
    ],
)
def test_synonyms(tmp_path, name, text):
    assert read_lexicon(None, saved(tmp_path, name, text), None).synonyms == SYNONYMS


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("list.txt", "속보\nsaid\n责任编辑\n", "utf-8-sig"),
        ("list.txt", " 속보, said，责任编辑", "utf-16"),
        ("list.csv", "Stop word,count\n속보,12\nsaid,9\n责任编辑,3", "utf-8"),
        ("list.json", '["속보", "said", "责任编辑"]', "utf-8"),
    ],
)
def test_word_lists(tmp_path, name, text, encoding):
    path = saved(tmp_path, name, text, encoding)
    lexicon = read_lexicon(path, None, path)
    assert lexicon.stop_words == lexicon.whole_words == WORDS


def test_in_a_plain_list_a_heading_is_a_word_and_quotes_keep_a_comma(tmp_path):
    path = saved(tmp_path, "list.txt", 'name\n"Hobbs, Son & Co"')
    assert read_lexicon(None, None, path).whole_words == {"name", "Hobbs, Son & Co"}


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Word", "Variant 1", "Variant 2"], ["솔미중앙은행", "솔은", "NRB"], ["Lumen Rail", "Lumen"]):
        book.active.append(row)
    book.save(tmp_path / "list.xlsx")
    assert read_lexicon(None, tmp_path / "list.xlsx", None).synonyms == SYNONYMS


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("list.txt", "Lumen Rail, Lumen\n솔미중앙은행 솔은", r"list.txt:2: .* has no variant"),
        ("list.txt", "Lumen Rail, Lumen\n\nLumen Air, Lumen", "list.txt:3: 'Lumen' already stands for 'Lumen Rail'"),
        ("list.json", '[{"word": "Lumen"}]', "list.json: expected a list of words"),
        ("list.json", '["Lumen"', "list.json: not JSON"),
    ],
)
def test_mistakes_are_named(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read_lexicon(None, saved(tmp_path, name, text), None)
