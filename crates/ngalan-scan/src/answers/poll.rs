//! Several people's answers to one question.

/// Each reviewer's latest answer, the oldest first.
#[derive(Debug)]
pub struct Poll<T>(Vec<(String, T)>);

/// The answer that counts: the one most people gave, and of equals the latest.
pub struct Verdict<'a, T> {
    pub value: &'a T,
    pub poll: &'a Poll<T>,
}

impl<T> Default for Poll<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> Poll<T> {
    pub fn cast(&mut self, reviewer: &str, value: T) {
        self.0.retain(|(other, _)| other != reviewer);
        self.0.push((reviewer.to_owned(), value));
    }

    pub fn has_vote_of(&self, reviewer: &str) -> bool {
        self.reviewers().any(|other| other == reviewer)
    }

    pub fn reviewers(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(reviewer, _)| reviewer.as_str())
    }

    pub fn verdict(&self) -> Option<Verdict<'_, T>> {
        let values = || self.0.iter().map(|(_, value)| value);
        let value =
            values().max_by_key(|&value| values().filter(|&other| other == value).count())?;
        Some(Verdict { value, poll: self })
    }

    pub fn is_disputed(&self) -> bool {
        self.0.windows(2).any(|pair| pair[0].1 != pair[1].1)
    }

    /// Who said what, if they disagree.
    pub fn dispute(&self, describe: impl Fn(&T) -> String) -> Option<String> {
        let votes = self.0.iter().map(|(who, value)| format!("{who} says {}", describe(value)));
        self.is_disputed().then(|| Vec::from_iter(votes).join("; "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn most_people_win_and_then_the_latest() {
        let mut poll = Poll::default();
        poll.cast("Ana", "PER");
        poll.cast("Ben", "LOC");
        assert_eq!(*poll.verdict().unwrap().value, "LOC");
        poll.cast("Cora", "PER");
        poll.cast("Ben", "LOC");
        assert_eq!(*poll.verdict().unwrap().value, "PER");
        assert!(poll.is_disputed());
        poll.cast("Ben", "PER");
        assert!(!poll.is_disputed());
    }
}
