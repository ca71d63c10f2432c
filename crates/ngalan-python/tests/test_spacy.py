"""The spaCy component, which spaCy must find without an import."""

import pytest
import spacy


def test_the_component_sets_entities():
    nlp = spacy.blank("xx")
    with pytest.raises(ValueError, match="name one"):
        nlp.add_pipe("ngalan")
    nlp.add_pipe("ngalan", config={"lang": "ceb"})
    text = "🙏 Miabot si Maria Santos sa Cebu."
    for doc in [nlp(text), *nlp.pipe([text, text])]:
        assert [(e.text, e.label_) for e in doc.ents] == [("Maria Santos", "PER"), ("Cebu", "LOC")]


def test_earlier_entities_are_kept():
    nlp = spacy.blank("tl")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "SAINT", "pattern": "Santos"}])
    nlp.add_pipe("ngalan", config={"engine": "rules"})
    assert [e.label_ for e in nlp("Dumating si Maria Santos sa Cebu.").ents] == ["SAINT", "LOC"]
