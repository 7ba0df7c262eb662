"""The words that the word models and the topics are made of."""

from issuetree.article import Article
from issuetree.text.clean import clean_body, clean_title
from issuetree.text.language import Language, language_of
from issuetree.text.lexicon import Lexicon
from issuetree.text.script import simplified
from issuetree.text.words import nouns


def cleaned(article: Article) -> tuple[str, Language]:
    """All of an article's text without its boilerplate, and its language."""
    language = language_of(f"{article.title} {article.body[:500]}")
    return "\n".join([clean_title(article.title), clean_body(article.body, language), article.keywords]), language


def model_nouns(text: str, language: Language, lexicon: Lexicon | None = None) -> list[str]:
    """The nouns in order. English is not stemmed, so that it matches dictionaries and other people's models."""
    found = nouns(text, language, lexicon, stem=language != "en")
    return [word.replace(" ", "") for word in found] if lexicon else found  # a user's entry may have spaces


def spelling(word: str) -> str:
    """A word as the word models spell it: lower case, Simplified, without spaces."""
    return "".join(simplified(word).lower().split())
