//! The learning curve: F1 against the share of the target's data, a line for each system.

use ngalan_formats::Escaped;

use super::{Heading, Report, Row};
use crate::experiment::trial::Score;

/// The edges of the plot, in pixels. The legend goes below it.
const LEFT: f64 = 60.0;
const RIGHT: f64 = 690.0;
const TOP: f64 = 50.0;
const BOTTOM: f64 = 370.0;
const WIDTH: f64 = 720.0;
const LEGEND_TOP: f64 = BOTTOM + 80.0;
const LEGEND_LINE: f64 = 20.0;

/// Ticks closer than this would print over each other.
const TICK_SPACE: f64 = 36.0;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#000000", "#56b4e9"];

/// Dashes tell lines apart in grey print too.
const DASHES: [&str; 4] = ["none", "8 4", "2 3", "10 3 2 3"];

/// From shares and scores to pixels.
struct Axes {
    first_share: f64,
    last_share: f64,
    lowest: f64,
    highest: f64,
}

impl Axes {
    /// By the square root, which spreads the small shares, where curves differ most.
    fn x(&self, share: f64) -> f64 {
        let [share, first, last] = [share, self.first_share, self.last_share].map(f64::sqrt);
        LEFT + (RIGHT - LEFT) * (share - first) / (last - first)
    }

    fn y(&self, f1: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * (f1 - self.lowest) / (self.highest - self.lowest)
    }
}

impl Report {
    /// The learning curve as an SVG image, if the experiment has several shares.
    pub fn svg(&self) -> Option<String> {
        let ticks =
            Vec::from_iter(self.headings.iter().filter(|heading| heading.sentences.is_some()));
        let [first, .., last] = ticks[..] else { return None };
        let scores = || self.rows.iter().flat_map(|row| self.points(row)).map(|(_, score)| score);
        let lowest = (scores().map(|score| score.low).fold(90.0, f64::min) / 10.0).floor() * 10.0;
        let highest = (scores().map(|score| score.high).fold(0.0, f64::max) / 10.0).ceil() * 10.0;
        let highest = highest.max(lowest + 10.0);
        let axes = Axes { first_share: first.share, last_share: last.share, lowest, highest };

        let (title, height) =
            (Escaped(&self.title), LEGEND_TOP + LEGEND_LINE * self.rows.len() as f64);
        let mut elements = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="sans-serif" font-size="12">"#
            ),
            format!("<title>{title}</title>"),
            r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
            format!(r#"<text x="{LEFT}" y="28" font-size="15" font-weight="bold">{title}</text>"#),
        ];
        draw_axes(&axes, &ticks, &mut elements);
        for (index, row) in self.rows.iter().enumerate() {
            draw_curve(&axes, index, &row.name, &self.points(row), &mut elements);
        }
        Some(elements.join("\n") + "\n</svg>\n")
    }

    fn points(&self, row: &Row) -> Vec<(f64, Score)> {
        let cells = self.headings.iter().zip(&row.cells);
        cells
            .filter(|(heading, _)| heading.sentences.is_some())
            .filter_map(|(heading, cell)| Some((heading.share, cell.mean()?)))
            .collect()
    }
}

fn draw_axes(axes: &Axes, ticks: &[&Heading], elements: &mut Vec<String>) {
    let rule = |path: String| format!(r##"<path d="{path}" stroke="#dddddd"/>"##);
    for f1 in (axes.lowest as u32..=axes.highest as u32).step_by(10) {
        let y = axes.y(f64::from(f1));
        elements.push(rule(format!("M{LEFT} {y:.1}H{RIGHT}")));
        elements.push(text(LEFT - 10.0, y + 4.0, "end", &f1.to_string()));
    }
    let mut previous = f64::MIN;
    for tick in ticks {
        let x = axes.x(tick.share);
        elements.push(rule(format!("M{x:.1} {TOP}V{BOTTOM}")));
        if x - previous >= TICK_SPACE {
            elements.push(text(x, BOTTOM + 18.0, "middle", &tick.text));
            elements.push(text(
                x,
                BOTTOM + 33.0,
                "middle",
                &tick.sentences.unwrap_or(0).to_string(),
            ));
            previous = x;
        }
    }
    let caption = "Share and number of the target's training sentences (square-root scale). Bands are 95% intervals.";
    elements.push(text(f64::midpoint(LEFT, RIGHT), BOTTOM + 54.0, "middle", caption));
    elements.push(text(18.0, f64::midpoint(TOP, BOTTOM), "middle", "F1"));
}

/// A system's band, line, dots and entry in the legend.
fn draw_curve(
    axes: &Axes,
    index: usize,
    name: &str,
    points: &[(f64, Score)],
    elements: &mut Vec<String>,
) {
    let (colour, dashes) = (COLOURS[index % COLOURS.len()], DASHES[index % DASHES.len()]);
    let at = |share: f64, f1: f64| format!("{:.1},{:.1} ", axes.x(share), axes.y(f1));
    let upper = points.iter().map(|&(share, score)| at(share, score.high));
    let lower = points.iter().rev().map(|&(share, score)| at(share, score.low));
    let band: String = upper.chain(lower).collect();
    elements.push(format!(r#"<polygon points="{band}" fill="{colour}" fill-opacity="0.1"/>"#));

    let line: String = points.iter().map(|&(share, score)| at(share, score.f1)).collect();
    let legend = LEGEND_TOP + LEGEND_LINE * index as f64;
    elements.push(format!(
        r#"<path d="M{line}M{LEFT} {legend}h36" fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"/>"#
    ));
    for (share, score) in points {
        let (x, y) = (axes.x(*share), axes.y(score.f1));
        elements.push(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{colour}"/>"#));
    }
    elements.push(text(LEFT + 46.0, legend + 4.0, "start", name));
}

fn text(x: f64, y: f64, anchor: &str, text: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, Escaped(text))
}
