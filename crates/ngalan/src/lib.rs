//! Finds people, places, organisations and dates in languages with little or no labelled data.
