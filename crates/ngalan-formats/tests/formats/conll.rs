use ngalan_formats::{Format, Labels, Loss};

use crate::samples::*;

const CLEAN: &str = "Ana\tB-PER\nReyes\tI-PER\nLito\tB-PER\nsa\tO\n\nCebu\tB-LOC\n\n";

#[test]
fn dialects_read_alike() {
    for dialect in [
        CLEAN,
        "Ana I-PER\nReyes I-PER\nLito B-PER\nsa O\n\nCebu I-LOC",
        "Ana B-PER\nReyes E-PER\nLito S-PER\nsa O\n\n\n\nCebu S-LOC\n",
        "Ana B-PER\nReyes L-PER\nLito U-PER\nsa O\n \nCebu U-LOC\n",
        "\u{FEFF}Ana\tB-PER\r\nReyes\tI-PER \r\nLito\tB-PER\r\nsa\tO\r\n\t\r\nCebu\tB-LOC\r\n",
        "Ana B-PER\rReyes I-PER\rLito B-PER\rsa O\r\rCebu B-LOC\r",
        "Ana    B-PER\nReyes\t\tI-PER\n Lito   B-PER\nsa     O\n\nCebu   B-LOC\n",
        "Ana NNP B-NP B-PER\nReyes NNP I-NP I-PER\nLito NNP B-NP B-PER\nsa IN B-PP O\n\nCebu NNP B-NP B-LOC\n",
        "# id 1\nAna B-PER\nReyes I-PER\nLito B-PER\nsa O\n\n# 2\nCebu B-LOC\n",
        "#\tsource\t[2020]\n1\tAna\tB-PER\tO\n2\tReyes\tI-PER\tB-LOC\n3\tLito\tB-PER\tO\n4\tsa\tO\tO\n\n1\tCebu\tB-LOC\tO\n",
        "Ana B-PER 0.9\nReyes I-PER 0.9\nLito B-PER 0.8\nsa O 1.0\n\nCebu B-LOC 0.7\n",
    ] {
        assert_eq!(write(&read("a.conll", dialect), Format::Conll), CLEAN, "{dialect:?}");
    }
}

#[test]
fn odd_tokens_are_tokens() {
    let odd = "#\tO\n#Cebu\tB-LOC\n\"\tO\nĐà Nẵng\tB-GPE-LOC\n\u{A0}\tO\nO\tO\n\n";
    assert_eq!(write(&read("a.conll", odd), Format::Conll), odd);
    assert_eq!(
        entities(&read("a.conll", "# O\nsa O\nDar es  Salaam B-LOC\n")),
        ["LOC Dar es  Salaam"]
    );
}

#[test]
fn faults_name_their_line() {
    refused("a.conll", "Ana B-PER\nmiabot\nsa O\n", "a.conll: line 2: `miabot` has no tag");
    refused("a.conll", "sa O\r\n\r\nAna PER\r\n", "line 3: `PER` is not a tag");
    refused("a.conll", "Ana X-PER\n", "line 1: `X-PER` is not a tag");
    refused("a.conll", "Ana\tB-PER\n\tO\n", "line 2: the token is missing");
    refused("a.conll", b"en O\nC\xF3rdoba B-LOC\n", "line 2: the text is not UTF-8");
    refused("a.conll", "sa O\n\n".repeat(50_000) + "Ana B-\n", "line 100001");
}

#[test]
fn tokens_alone_can_be_tagged_but_not_learnt_from() {
    let bare = "Ana\n#\nĐà Nẵng\n\n# a comment\nCebu\n";
    let records = read_with("a.conll", bare, &Labels::Ignore.into()).unwrap();
    assert_eq!(write(&records, Format::Conll), "Ana\tO\n#\tO\nĐà Nẵng\tO\n\nCebu\tO\n\n");
    let error = read_with("a.conll", bare, &Labels::Require.into()).unwrap_err();
    assert!(error.to_string().contains("no column of tags"));
}

#[test]
fn a_corpus_is_recognised_under_any_name_unless_it_is_to_be_tagged() {
    for name in ["train.txt", "esp.testa", "train.tsv"] {
        assert_eq!(entities(&read(name, CLEAN)).len(), 3);
    }
    assert_eq!(texts(&read_with("train.txt", CLEAN, &Labels::Ignore.into()).unwrap()), [CLEAN]);
}

#[test]
fn unknown_tags_make_unknown_stretches() {
    let partial = "Si\t?\nGov\t?\nAna\tI-PER\nmiabot\t?\n\nsa\t?\n\n";
    let records = read("a.conll", partial);
    let document = &records[0].document;
    assert_eq!(
        Vec::from_iter(document.unknown.iter().map(|&s| document.slice(s))),
        ["Si Gov", "miabot", "sa"]
    );
    assert_eq!(write(&records, Format::Conll), partial.replace("I-", "B-"));
}

#[test]
fn document_marks_are_kept() {
    let records = read(
        "a.conll",
        "-DOCSTART- -X- O\n\nAna N B-PER\n\n-DOCSTART- -X- O\nsa P O\n-DOCSTART-\n",
    );
    assert_eq!(
        write(&records, Format::Conll),
        "-DOCSTART-\tO\n\nAna\tB-PER\n\n-DOCSTART-\tO\n\nsa\tO\n\n"
    );
    assert_eq!(records[1].origin_of(0).to_string(), "a.conll: line 6");
}

#[test]
fn a_long_document_is_cut_between_sentences_whatever_its_tags() {
    let long = CLEAN.repeat(9000);
    let records = read("a.conll", &long);
    assert_eq!(Vec::from_iter(records.iter().map(|r| r.starts_document())), [true, false, false]);
    assert_eq!(texts(&read("a.conll", long.replace("B-PER", "O"))), texts(&records));
    assert_eq!(write(&records, Format::Conll), long);
    assert_eq!(write(&read("a.jsonl", write(&records, Format::Jsonl)), Format::Conll), long);
}

#[test]
fn a_treebank_keeps_its_text_and_columns() {
    let treebank = "# newdoc id = d1\n# text = Vino del Perú.\n\
        1\tVino\tvenir\tVERB\t_\t_\t0\troot\t_\tNER=O\n2-3\tdel\t_\t_\t_\t_\t_\t_\t_\t_\n\
        2\tde\tde\tADP\t_\t_\t4\tcase\t_\tNER=O\n3\tel\tel\tDET\t_\t_\t4\tdet\t_\tNER=O\n\
        4\tPerú\tPerú\tPROPN\t_\t_\t1\tobl\t_\tSpaceAfter=No|NER=B-LOC\n\
        5\t.\t.\tPUNCT\t_\t_\t1\tpunct\t_\tNER=O\n\n";
    let records = read("a.conllu", treebank);
    assert_eq!(texts(&records), ["Vino de el Perú."]);
    assert_eq!(entities(&records), ["LOC Perú"]);
    assert_eq!(write(&records, Format::ConllU), treebank);
    assert_eq!(losses(&records, Format::ConllU), []);
    assert_eq!(losses(&records, Format::Jsonl), [(Loss::Columns, 1)]);

    let uner = "# sent_id = 1\n# text = Sa Cebu!\n1\tSa\tO\t-\t-\n2\tCebu\tB-LOC\t-\tana\n3\t!\tO\t-\t-\n\n";
    assert_eq!(texts(&read("a.iob2", uner)), ["Sa Cebu!"]);
    assert_eq!(write(&read("a.iob2", uner), Format::Uner), uner);
}

#[test]
fn a_token_of_spaces_keeps_its_row_in_a_treebank() {
    let records = read("a.conll", "  \tO\nAna\tB-PER\n");
    for format in [Format::Uner, Format::ConllU] {
        let back = read("a.conll", write(&records, format));
        assert_eq!((back[0].document.word(0), entities(&back)), ("_", vec!["PER Ana".to_owned()]));
    }
}

#[test]
fn lines_that_end_in_a_lone_return_are_counted() {
    refused("a.conll", b"Sa O\rCebu B-LOC\rPe\xF1a B-LOC\r", "line 3: the text is not UTF-8");
}

#[test]
fn a_form_feed_parts_columns_as_a_space_does() {
    let records = read("a.conll", "Sa O\nCebu B-LOC\nSan \x0C Jose \x0C B-LOC \x0C\n");
    assert_eq!(entities(&records), ["LOC Cebu", "LOC San \x0C Jose"]);
}

#[test]
fn a_bar_in_a_label_does_not_end_it_in_conll_u() {
    let written = write(&read("a.conll", "Cebu B-LOC|ORG\n"), Format::ConllU);
    assert_eq!(entities(&read("a.conllu", written)), ["LOC\\pORG Cebu"]);
}

#[test]
fn a_row_without_its_number_or_its_columns_is_refused() {
    for row in ["Cebu\tB-LOC", "Lapu-Lapu\tB-LOC", "3\tCebu"] {
        let file = format!("1\tDidto\tO\t-\t-\n2\tsa\tO\t-\t-\n{row}\n");
        refused("a.iob2", file, "line 3: it lacks the number or the columns");
    }
}

#[test]
fn a_row_of_conll_u_has_ten_cells() {
    let whole = "1\tSa\tsa\tADP\t_\t_\t2\tcase\t_\tname=O\n".repeat(2);
    for row in ["3\tCebu\t\tPROPN\t_\t_\t0\troot\t_\tname=B-LOC", "3-4\tdel", "3\tCebu\tB-LOC"] {
        refused(
            "a.conllu",
            format!("{whole}{row}\n"),
            "line 3: it lacks the number or the columns",
        );
    }
}

#[test]
fn a_numbered_file_may_start_inside_a_sentence() {
    let records = read("a.iob2", "7\tCebu\tB-LOC\t-\t-\n\n1\tAna\tB-PER\t-\t-\n");
    assert_eq!(entities(&records), ["LOC Cebu", "PER Ana"]);
}

#[test]
fn a_row_that_would_hold_no_token_does_not_make_a_file_numbered() {
    let records = read("a.conll", "1-0\tNUM\tO\n2027\tNUM\tB-DATE\n");
    assert_eq!(entities(&records), ["DATE 2027"]);
}

#[test]
fn rows_that_hold_no_token_do_not_decide_the_columns() {
    let records = read("a.iob2", "1-2\tdel\n1\tPerú\tB-LOC\t-\t-\n1.1\tes\n");
    assert_eq!(entities(&records), ["LOC Perú"]);
}

#[test]
fn an_indented_comment_does_not_hide_the_numbers() {
    let records = read("a.iob2", " # id = 7\tb\tc\td\te\n1\tCebu\tB-LOC\t-\t-\n");
    assert_eq!(entities(&records), ["LOC Cebu"]);
}
