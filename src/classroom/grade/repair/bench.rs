//! A loaded program in which edits are tried, one after the other.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::case::{Case, Outcome};
use super::effort::Effort;
use crate::classroom::grade::harness::{Loaded, Reply};
use crate::classroom::grade::part::Skill;
use crate::classroom::grade::runner::Runner;
use crate::classroom::grade::source::{Edit, Language, Source, Switched, edit_at};
use crate::classroom::grade::{GradeError, PartOutcome};

/// An edit, and the place of its file among the sources.
#[derive(Clone)]
pub(super) struct Change {
    pub(super) file: usize,
    pub(super) edit: Edit,
}

pub(super) struct Bench<'a> {
    pub(super) loaded: &'a mut Loaded,
    pub(super) runner: &'a Runner<'a>,
    pub(super) effort: &'a Effort<'a>,
}

/// It is called with each change that compiles, while that is in effect. It says whether to go on.
pub(super) type OnTrial<'a, 'b> = &'b mut dyn FnMut(&mut Bench<'a>, usize) -> Result<bool, GradeError>;

impl Change {
    pub(super) fn conflicts_with(&self, other: &Self) -> bool {
        self.file == other.file && self.edit.conflicts_with(&other.edit)
    }
}

impl<'a> Bench<'a> {
    fn is_java(&self) -> bool {
        self.loaded.program.language == Language::Java
    }

    pub(super) fn ask(&mut self, case: &Case<'_>) -> Result<Reply, GradeError> {
        self.runner.cancel.check()?;
        let reply = self.loaded.harness.obey(&case.actions, case.limits)?;
        let (cells, turns) = if self.is_java() { (1_000, 40_000) } else { (200, 1_000) };
        let has_died = reply.stop().is_some() && reply.interruption.is_none();
        self.effort
            .spend(1 + case.work() / cells + (reply.turns / turns).min(2_000) + if has_died { 1_000 } else { 0 });
        Ok(reply)
    }

    pub(super) fn run(&mut self, case: &Case<'_>) -> Result<Outcome, GradeError> {
        if case.caller.part.skill != Skill::Constructors {
            return Ok(case.judge(&self.ask(case)?));
        }
        self.effort.spend(10);
        let mark = case.caller.mark_constructors(self.runner, self.loaded)?;
        let has_stopped = mark.outcome < PartOutcome::Wrong;
        let error = if mark.is_passed() { 0.0 } else { 0.5 + 0.5 * f32::from(has_stopped) };
        let signature = FxBuildHasher.hash_one(mark.headline.rsplit(": ").next());
        Ok(Outcome { error, misfit: error, has_stopped, signature, ..Outcome::default() })
    }

    /// In Java the lines keep their numbers, by which the loops are known.
    fn edits_in(&self, file: usize, changes: &[&Change]) -> Vec<Edit> {
        let own = changes.iter().filter(|change| change.file == file).map(|change| &change.edit);
        own.map(|edit| if self.is_java() { edit.flat(&self.loaded.sources[file].text) } else { edit.clone() }).collect()
    }

    fn changed(&self, changes: &[&Change]) -> Vec<Source> {
        let change = |(file, source): (usize, &Source)| match &self.edits_in(file, changes)[..] {
            [] => source.clone(),
            edits if self.is_java() => source.with_text(Edit::apply(edits, &source.text)),
            edits => source.unparsed(Edit::apply(edits, &source.text)),
        };
        self.loaded.sources.iter().enumerate().map(change).collect()
    }

    /// Gives the errors, each as the number of the edit that it lies in.
    fn compile(&mut self, sources: &[Source]) -> Result<Vec<Option<usize>>, GradeError> {
        self.runner.cancel.check()?;
        let bytes: usize = sources.iter().map(|source| source.text.len()).sum();
        self.effort.spend(if self.is_java() { 40 + bytes / 600 } else { 1 + bytes / 2_500 } as u64);
        self.loaded.harness.edit = 0;
        let errors = self.loaded.replace(sources)?;
        Ok(errors.iter().map(|(error, text)| edit_at(text, error.range(text).start)).collect())
    }

    /// Says whether it compiles so.
    pub(super) fn apply(&mut self, changes: &[&Change]) -> Result<bool, GradeError> {
        Ok(self.compile(&self.changed(changes))?.is_empty())
    }

    /// Tries each of `further` on top of `made`. Says whether it went through them all.
    pub(super) fn try_each(
        &mut self,
        made: &[&Change],
        further: &[(usize, &Change)],
        on_trial: OnTrial<'a, '_>,
    ) -> Result<bool, GradeError> {
        let alone =
            if self.is_java() { self.try_together(made, further.to_vec(), on_trial)? } else { Some(further.to_vec()) };
        let Some(alone) = alone else { return Ok(false) };
        for (id, change) in alone {
            if self.effort.is_spent() || self.apply(&[made, &[change]].concat())? && !on_trial(self, id)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Compiles them into one Java program. Gives those that must be compiled alone, unless it was told not to go on.
    fn try_together<'c>(
        &mut self,
        made: &[&Change],
        mut further: Vec<(usize, &'c Change)>,
        on_trial: OnTrial<'a, '_>,
    ) -> Result<Option<Vec<(usize, &'c Change)>>, GradeError> {
        let (base, mut alone) = (self.changed(made), Vec::new());
        while !further.is_empty() && !self.effort.is_spent() {
            let (sources, numbers) = self.switched(&base, made, &further);
            let errors = if numbers.iter().any(Option::is_some) { self.compile(&sources)? } else { Vec::new() };
            let numbered: Vec<_> = further.drain(..).zip(numbers).collect();
            alone.extend(numbered.iter().filter(|(_, number)| number.is_none()).map(|(one, _)| *one));
            let hosted = numbered.into_iter().filter_map(|(one, number)| Some((one, number?)));
            if errors.is_empty() {
                for ((id, _), number) in hosted {
                    self.loaded.harness.edit = number;
                    if self.effort.is_spent() || !on_trial(self, id)? {
                        return Ok(None);
                    }
                }
                break;
            }
            further.extend(hosted.filter(|(_, number)| !errors.contains(&Some(*number))).map(|(one, _)| one));
            // One of them breaks the code round it, or together they are too long for a method.
            if errors.iter().all(Option::is_none) {
                let (suspects, count) = (further.len(), further.len().div_ceil(2));
                for half in std::mem::take(&mut further).chunks(count).filter(|_| suspects > 1).map(<[_]>::to_vec) {
                    let Some(rest) = self.try_together(made, half, on_trial)? else { return Ok(None) };
                    alone.extend(rest);
                }
            }
        }
        Ok(Some(alone))
    }

    /// The sources with all the edits in them, and the number of each.
    fn switched(
        &self,
        base: &[Source],
        made: &[&Change],
        further: &[(usize, &Change)],
    ) -> (Vec<Source>, Vec<Option<usize>>) {
        let (mut sources, mut numbers) = (base.to_vec(), vec![None; further.len()]);
        for (file, source) in sources.iter_mut().enumerate() {
            let (places, own): (Vec<usize>, Vec<&Change>) = further
                .iter()
                .enumerate()
                .filter(|(_, (_, change))| change.file == file)
                .map(|(place, (_, change))| (place, *change))
                .unzip();
            if !own.is_empty() {
                let earlier = self.edits_in(file, made);
                let edits: Vec<Edit> = self.edits_in(file, &own).iter().map(|edit| edit.after(&earlier)).collect();
                let switched = Switched::new(source, &edits, numbers.iter().flatten().count() + 1);
                *source = switched.source;
                places.into_iter().zip(switched.numbers).for_each(|(place, number)| numbers[place] = number);
            }
        }
        (sources, numbers)
    }
}
