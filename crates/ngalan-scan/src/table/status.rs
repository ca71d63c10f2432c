//! How far to trust a row, and why.

use ngalan_text::Source;

use super::listed::Listing;
use crate::answers::{Answers, Naming};
use crate::merge::Mention;
use crate::spelling::tidy;

/// The mean score at which a row is `likely`.
const LIKELY: f32 = 0.75;

/// The status and the reason of a row whose spellings have these `keys`.
pub fn judge(
    keys: &[String],
    mentions: &[Mention],
    listing: Option<&Listing>,
    answers: &Answers,
) -> (&'static str, String) {
    let verdicts = Vec::from_iter(keys.iter().filter_map(|key| answers.name(key)));
    if let Some(dispute) =
        verdicts.iter().find_map(|verdict| verdict.poll.dispute(Naming::describe))
    {
        return ("disputed", dispute);
    }
    if mentions.iter().any(|mention| mention.entity.source == Source::Input) {
        let reviewers =
            verdicts.first().map(|verdict| Vec::from_iter(verdict.poll.reviewers()).join(" and "));
        return (
            "confirmed",
            reviewers.map_or("a reviewer marked it in a sentence".to_owned(), |who| {
                format!("confirmed by {who}")
            }),
        );
    }
    let surest =
        mentions.iter().map(|mention| mention.entity).max_by(|a, b| a.score.total_cmp(&b.score));
    let reason = match (listing, surest.map(|entity| &entity.source)) {
        (Some(Listing { is_by_sound: false, .. }), _) => {
            return ("listed", "it is in your names".to_owned());
        }
        (Some(_), _) => "it sounds like one of your names".to_owned(),
        (_, Some(Source::Rule(rule))) => format!("found by the rule {rule}"),
        (_, Some(Source::List(list))) => format!("found among the {list}"),
        (_, Some(Source::Alias(name))) => format!("a form of {}", tidy(name)),
        _ => "found by the tagger".to_owned(),
    };
    (if score(mentions) >= LIKELY { "likely" } else { "unsure" }, reason)
}

/// The mean of the mentions' scores.
pub fn score(mentions: &[Mention]) -> f32 {
    mentions.iter().map(|mention| mention.entity.score).sum::<f32>() / mentions.len() as f32
}
