//! A submission that has the assignment's classes, which is marked part by part.

use super::any_program::with_edges;
use super::interface::{Interface, is_torus};
use super::lab_class::LabClass;
use super::{Caller, Results, Runner, missing};
use crate::classroom::grade::discovery::{Search, Verdict, Wanted, is_near, plain};
use crate::classroom::grade::harness::{Broken, Class, Loaded, Member};
use crate::classroom::grade::judge::crashed;
use crate::classroom::grade::part::Skill;
use crate::classroom::grade::printable::printable;
use crate::classroom::grade::source::Outline;
use crate::classroom::grade::{Convention, GradeError, Part, PartMark, PartOutcome};

/// Of two members with the right parameters that both fail, one with such a name is explained.
const LIKELY: [&str; 7] = ["neigh", "adjacent", "count", "evol", "steps", "generations", "run"];

fn stem(broken: &Broken) -> &str {
    broken.source.name().rsplit_once('.').map_or("", |(stem, _)| stem)
}

/// There are no results if it is a program of another kind.
pub(super) fn test(runner: &Runner<'_>, loaded: &mut Loaded) -> Result<Option<Results>, GradeError> {
    let (assignment, step) = (runner.assignment, runner.step_part());
    let names = &assignment.names;
    let find = |torus| Interface::find(&loaded.program.classes, assignment, torus);
    let (first, second) = (find(step.on_torus).or_else(|| find(false)), find(true));
    let Some(first) = first else {
        let has_step = |broken: &&Broken| {
            Outline::new([&broken.source]).whole.words.iter().any(|word| is_near(word, &names.one_step))
        };
        let broken = loaded.broken.iter().filter(has_step).min_by_key(|broken| is_torus(stem(broken), names));
        return Ok(broken.map(|broken| Results::stopped(assignment, &broken.cause)));
    };
    let mut results = Results { lacking: Some(Vec::new()), ..Results::default() };
    let (seconds, firsts): (Vec<Part>, Vec<Part>) =
        assignment.parts().into_iter().partition(|&part| assignment.is_in_second_class(part));
    let Some(edges) = mark_class(runner, loaded, &first, &firsts, &mut results)? else { return Ok(None) };
    results.edges = Some(edges);
    // A class with neither method was written for another course.
    let is_method = |mark: &&PartMark| matches!(mark.part.skill, Skill::Neighbors | Skill::Evolution);
    if results.parts.iter().filter(is_method).all(|mark| mark.outcome == PartOutcome::Missing) {
        results.lacking = Some(results.parts.iter().filter(is_method).map(|mark| mark.part).collect());
    }
    if let Some(second) = second.filter(|_| !seconds.is_empty())
        && mark_class(runner, loaded, &second, &seconds, &mut results)?.is_some()
    {
        return Ok(Some(results));
    }
    for part in seconds {
        if let Some(broken) = loaded.broken.iter().find(|broken| is_torus(stem(broken), names)) {
            results.parts.push(crashed(part, &broken.cause, assignment.time_limit()));
        } else if loaded.program.classes.iter().any(|class| is_torus(Class::short_name(&class.name), names)) {
            results.parts.push(missing(part, &format!("{} has no {}", names.torus_class, names.one_step)));
        } else {
            results.lack(part, &format!("there is no {}", names.torus_class));
        }
    }
    Ok(Some(results))
}

/// Gives its edges, unless no way was found to give it a board.
fn mark_class(
    runner: &Runner<'_>,
    loaded: &mut Loaded,
    interface: &Interface,
    parts: &[Part],
    results: &mut Results,
) -> Result<Option<Convention>, GradeError> {
    let (assignment, Some(&first)) = (runner.assignment, parts.first()) else { return Ok(None) };
    let (names, step) = (&assignment.names, Part { skill: Skill::OneStep, ..first });
    let edges = assignment.edges_of(step).or((!assignment.is_given).then_some(Convention::Dead));
    let wanted = Wanted { step: Some(&interface.step.name), class: Some(&interface.class.name), ..runner.wanted(step) };
    let (class, mut step_mark) = match edges {
        Some(edges @ (Convention::Dead | Convention::Wrap)) if interface.from_board.is_some() => {
            (LabClass::given_boards(interface, edges, loaded, runner)?, None)
        }
        _ => {
            let Verdict::Found(found) = Search::new(loaded, wanted.clone()).run()? else { return Ok(None) };
            let found = with_edges(*found, edges, &mut loaded.harness, &wanted)?;
            (LabClass::found(interface, found.sitting, runner), Some(found.mark))
        }
    };
    let name = printable(Class::short_name(&interface.class.name));
    let wanted_name = if assignment.is_in_second_class(step) { &names.torus_class } else { &names.class };
    let mut taken = vec![(name.clone(), wanted_name), (interface.step.name.clone(), &names.one_step)];
    taken.extend(interface.get.as_ref().map(|get| (get.name.clone(), &names.get_board)));
    for &part in parts {
        let mut best = |members: &[Member], wanted| {
            let marks =
                members.iter().map(|member| Ok((member, class.mark(runner, &mut loaded.harness, part, Some(member))?)));
            let marks: Vec<(&Member, PartMark)> = marks.take(6).collect::<Result<_, GradeError>>()?;
            let is_likely = |member: &Member| {
                LIKELY.iter().any(|word| plain(&member.name).contains(word))
                    || is_near(&member.name, String::as_str(wanted))
            };
            let best = marks
                .into_iter()
                .filter(|(member, mark)| mark.is_passed() || is_likely(member))
                .min_by_key(|(_, mark)| !mark.is_passed());
            taken.extend(best.iter().map(|(member, _)| (member.name.clone(), wanted)));
            results.callers.extend(best.iter().map(|(member, _)| Caller::of_lab(part, class.clone(), Some(member))));
            Ok::<_, GradeError>(best.map(|(_, mark)| mark))
        };
        let lacks = |what: &str| missing(part, &format!("{name} has no {what}"));
        let mark = match part.skill {
            Skill::Neighbors => best(&interface.counts, &names.neighbors)?
                .unwrap_or_else(|| lacks(&format!("{}(row, column)", names.neighbors))),
            Skill::Evolution => best(&interface.evolutions, &names.evolution)?
                .unwrap_or_else(|| lacks(&format!("{}(n)", names.evolution))),
            Skill::OneStep => {
                let found = class.sitting.clone().map(|sitting| Caller::of_step(part, sitting));
                results.callers.push(found.unwrap_or_else(|| Caller::of_lab(part, class.clone(), None)));
                step_mark.take().map_or_else(|| class.mark(runner, &mut loaded.harness, part, None), Ok)?
            }
            Skill::Constructors => match class.missing_constructor(loaded.program.language) {
                Some(what) => lacks(what),
                None => {
                    // Constructors owe the same under all edges.
                    let class = LabClass::given_boards(interface, Convention::Dead, loaded, runner)?;
                    results.callers.push(Caller::of_lab(part, class.clone(), None));
                    class.mark_constructors(runner, loaded, part)?
                }
            },
        };
        results.parts.push(mark);
    }
    for (found, wanted) in taken.into_iter().filter(|(found, wanted)| plain(found) != plain(wanted)) {
        let note = format!("{} was taken for {wanted}", printable(&found));
        results.notes.extend((!results.notes.contains(&note)).then_some(note));
    }
    Ok(Some(class.framing.convention))
}
