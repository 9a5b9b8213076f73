//! `--for`: the whole command line, once for each value of some variables.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use bouton::request::{Family, Member, Request};
use bouton::{Error, Markup, Result};
use clap::ArgMatches;
use serde_json::json;

use crate::console::{self, Verdict};
use crate::{capture, output, watchdog};

/// A command line that has `--for`.
pub struct Question<'a> {
    command: &'a str,
    flags: &'a ArgMatches,
    ranges: Vec<&'a String>,
}

/// How the result of a member says which values it is for.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    /// Each JSON object gains a key.
    Key,
    /// The result is one word, and the values stand before it, as in a b-file.
    Columns,
    /// A line stands above the rows.
    Heading,
    /// The words begin with them.
    Prefix,
}

impl<'a> Question<'a> {
    pub fn of(matches: &'a ArgMatches) -> Option<Self> {
        let (command, flags) = matches.subcommand()?;
        let ranges = flags.try_get_many("family").ok()??.collect();
        Some(Self {
            command,
            flags,
            ranges,
        })
    }

    fn get<T: Clone + Send + Sync + 'static>(&self, flag: &str) -> Option<&'a T> {
        self.flags.try_get_one(flag).ok()?
    }

    fn has(&self, switch: &str) -> bool {
        self.get(switch) == Some(&true)
    }

    fn label(&self) -> Label {
        let is_given = |flag| self.get::<String>(flag).is_some();
        match self.command {
            _ if self.has("json") => Label::Key,
            "count" if is_given("sample") && self.get::<PathBuf>("output").is_none() => {
                Label::Prefix
            }
            "count" if !is_given("by") && !is_given("sample") => Label::Columns,
            "solve" if self.has("brief") => Label::Columns,
            "count" | "list" | "table" => Label::Heading,
            _ => Label::Prefix,
        }
    }

    /// The file that gathers every member's result. Any other must have a name for each member.
    fn shared_file(&self, family: &Family) -> Result<Option<&'a Path>> {
        let mut shared = None;
        for flag in ["output", "certificate"] {
            let Some(path) = self
                .get::<PathBuf>(flag)
                .filter(|path| !output::is_standard(path))
            else {
                continue;
            };
            let name = path.to_string_lossy();
            let is_text =
                ["count", "list", "table"].contains(&self.command) && !output::ends_in(path, "npy");
            if is_text && !name.contains('{') {
                shared = Some(path.as_path());
                continue;
            }
            let names = family.members().iter().map(|member| member.fill(&name));
            if names.collect::<Result<BTreeSet<_>>>()?.len() < family.members().len() {
                return Err(Error::Invalid(format!(
                    "--for would write {name} more than once; put each variable in its name, in braces"
                )));
            }
            console::writes_file();
        }
        Ok(shared)
    }

    /// Passes `run` the command line of each member. A member that fails ends no other.
    pub fn ask(
        &self,
        arguments: &[OsString],
        run: impl Fn(Vec<OsString>) -> Result<Verdict> + Sync,
    ) -> Result<Verdict> {
        if self.has("batch") || self.command == "census" {
            let cause = "--for repeats one question, and not a batch or a census";
            return Err(Error::Invalid(cause.into()));
        }
        let (program, arguments) = arguments.split_at(1);
        let templates = Vec::from_iter(arguments.iter().filter_map(|word| word.to_str()));
        let family = Family::new(&self.ranges, &templates)?;
        let limit = |flag| self.get::<String>(flag);
        let without = self.flags.try_get_many::<String>("without").ok().flatten();
        let without = Vec::from_iter(without.into_iter().flatten());
        let limits =
            json!({ "threads": limit("threads"), "memory": limit("memory"), "without": without });
        let mut budget = Request::new(&limits)?.budget();
        // The time limit is for each member, so the watchdog must not have it.
        watchdog::watch(&budget);
        if let Some(limit) = Request::new(&json!({ "timeout": limit("timeout") }))?.timeout() {
            budget = budget.with_timeout(limit);
        }
        let shared = self.shared_file(&family)?;
        let job = |member: &Member, budget| {
            let filled = arguments.iter().map(|word| match word.to_str() {
                Some(template) => member.fill(template).map(OsString::from),
                None => Ok(word.clone()),
            });
            let filled = program.iter().cloned().map(Ok).chain(filled);
            let filled = filled.collect::<Result<_>>()?;
            capture::run(budget, shared, || run(filled))
        };
        output::to(shared, |out| {
            let markup = output::markup(shared, self.has("json"))?;
            let mut page = Page {
                out,
                label: self.label(),
                markup,
                notes: Vec::new(),
                code: 0,
            };
            let rows = markup.filter(|_| page.label == Label::Columns);
            if let Some(markup) = rows {
                let names = family.members()[0]
                    .values()
                    .iter()
                    .map(|(name, _)| &name[..]);
                write!(page.out, "{}", markup.head(names.chain(["count"])))?;
            }
            family.run(&budget, job, |member, result| page.show(member, result))?;
            write!(page.out, "{}", rows.map_or("", Markup::foot))?;
            Ok(Verdict::Code(page.code))
        })
    }
}

struct Page<'a> {
    out: &'a mut dyn Write,
    label: Label,
    markup: Option<Markup>,
    /// Those of the member before, which are not repeated.
    notes: Vec<String>,
    /// The greatest exit code so far.
    code: u8,
}

impl Page<'_> {
    fn show(&mut self, member: &Member, result: Result<(Verdict, capture::Printed)>) -> Result<()> {
        let results = match result {
            Ok((verdict, printed)) => {
                let earlier = std::mem::take(&mut self.notes);
                for note in printed.notes.iter().filter(|note| !earlier.contains(note)) {
                    console::note(format_args!("{member}: {note}"));
                }
                (self.code, self.notes) = (self.code.max(verdict.code()), printed.notes);
                String::from_utf8_lossy(&printed.results).into_owned()
            }
            Err(error) => {
                self.code = self.code.max(console::code_of(&error));
                let (kind, cause) = match &error {
                    Error::Unknown(lack) => ("unknown", lack.to_string()),
                    other => ("error", other.to_string()),
                };
                if self.label != Label::Prefix {
                    console::note(format_args!("{member}: {kind}: {cause}"));
                }
                match self.label {
                    Label::Key => format!("{}\n", json!({ kind: cause })),
                    Label::Prefix => format!("{kind}: {cause}\n"),
                    Label::Columns => format!("{kind}\n"),
                    Label::Heading => return self.heading(&format!("{member}: {kind}")),
                }
            }
        };
        let (key, values) = (member.to_json(), member.values().iter());
        let values = Vec::from_iter(values.map(|(_, value)| value.to_string()));
        for (place, line) in results.lines().enumerate() {
            match (self.label, self.markup, line.strip_suffix('}')) {
                (Label::Key, _, Some(open)) => writeln!(self.out, r#"{open},"for":{key}}}"#)?,
                (Label::Columns, None, _) => writeln!(self.out, "{} {line}", values.join(" "))?,
                (Label::Columns, Some(markup), _) => write!(
                    self.out,
                    "{}",
                    markup.row(values.iter().map(|value| &value[..]).chain([line]))
                )?,
                (Label::Heading, ..) if place == 0 => {
                    self.heading(&member.to_string())?;
                    writeln!(self.out, "{line}")?;
                }
                (Label::Prefix, ..) if place == 0 => writeln!(self.out, "{member}: {line}")?,
                _ => writeln!(self.out, "{line}")?,
            }
        }
        Ok(())
    }

    fn heading(&mut self, text: &str) -> Result<()> {
        Ok(match self.markup {
            Some(markup) => write!(self.out, "{}", markup.paragraph(text)),
            None => writeln!(self.out, "# {text}"),
        }?)
    }
}
