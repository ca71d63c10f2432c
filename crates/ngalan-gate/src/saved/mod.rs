//! Reads the file in which GATE saves an application.

mod files;
mod parameters;
mod plugins;
mod xml;

use std::path::{Path, PathBuf};

use ngalan_rules::jape::Place;

use crate::error::Result;
pub(crate) use files::Files;
pub(crate) use parameters::Parameters;
use plugins::Locator;
use xml::{Element, Tree};

/// A controller can hold itself, or name another twice, through references.
const MAX_DEPTH: usize = 16;
const MAX_RESOURCES: usize = 1000;

/// The name and value of a feature that a document must have.
type Condition = (String, String);

/// Calls `visit` for each processing resource that can run, in order, with its conditions.
pub(crate) fn read(
    path: &Path,
    plugin_folders: &[PathBuf],
    mut visit: impl FnMut(Parameters<'_>, &[Condition]) -> Result<()>,
) -> Result<()> {
    let file = Files::default().place(path)?;
    let tree = Tree::parse(file.clone())?;
    let root =
        tree.document().child("gate.util.persistence.GateApplication")?.ok_or_else(|| {
            let error = file.diagnose("this is not a saved GATE application");
            error.help("in GATE, use \"Save Application State\" to write a `.gapp` file")
        })?;
    let mut locator = Locator::new(path, plugin_folders)?;
    for plugin in root.items("urlList", "localList")? {
        locator.add_plugin(plugin)?;
    }
    let mut walk = Walk { locator: &locator, visit: &mut visit, conditions: Vec::new(), count: 0 };
    walk.resource(root.required("application")?, 0)
}

struct Walk<'a> {
    locator: &'a Locator,
    visit: &'a mut dyn FnMut(Parameters<'_>, &[Condition]) -> Result<()>,
    conditions: Vec<Condition>,
    count: usize,
}

impl Walk<'_> {
    fn resource(&mut self, resource: Element, depth: usize) -> Result<()> {
        self.count += 1;
        if depth > MAX_DEPTH || self.count > MAX_RESOURCES {
            let limits = format!("{MAX_RESOURCES} resources, in pipelines {MAX_DEPTH} deep");
            return Err(resource
                .place()
                .diagnose(format!("an application may have {limits}"))
                .into());
        }
        let class = resource.required("resourceType")?;
        if !is_pipeline(&class.place()) {
            return (self.visit)(Parameters::new(resource, self.locator)?, &self.conditions);
        }
        let strategies = resource.items("strategiesList", "localList")?;
        for (number, member) in resource.items("prList", "localList")?.into_iter().enumerate() {
            let outer = self.conditions.len();
            if strategies.get(number).map_or(Ok(true), |&strategy| self.may_run(strategy))? {
                self.resource(member, depth + 1)?;
            }
            self.conditions.truncate(outer);
        }
        Ok(())
    }

    /// Whether a conditional pipeline ever runs a member. If it depends, adds the condition.
    fn may_run(&mut self, strategy: Element) -> Result<bool> {
        let text = |name| strategy.child(name)?.map_or(Ok(String::new()), Element::text);
        match text("runMode")?.as_str() {
            "2" => return Ok(false),
            "4" if !text("featureName")?.is_empty() => {
                self.conditions.push((text("featureName")?, text("featureValue")?));
            }
            _ if text("shouldRun")? == "false" => return Ok(false),
            _ => {}
        }
        Ok(true)
    }
}

fn is_pipeline(class: &Place) -> bool {
    let name = class.text().trim().strip_prefix("gate.creole.").unwrap_or_default();
    matches!(
        name.strip_prefix("Conditional").unwrap_or(name),
        "SerialController" | "SerialAnalyserController" | "RealtimeCorpusController"
    )
}
