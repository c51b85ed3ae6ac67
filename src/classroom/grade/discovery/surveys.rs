//! Making scenes: loading files, making objects, running the program, and calling what may set a board up.

use std::rc::Rc;

use super::hints::{is_like_set_up, rules_cost, step_cost};
use super::recipe::{BOARD, INPUTS, SPARE, SetUp};
use super::scene::Site;
use super::search::{Candidate, DUMP, Search, Task};
use super::{Call, Coding, Layout, Measures, Move, Place, RESULT, Recipe, Scene, Term};
use crate::classroom::grade::GradeError;
use crate::classroom::grade::harness::{Class, Data, Limits, MemberKind, Reply};
use crate::classroom::grade::question::Stop;

const GAME: &str = "$game";

/// A constructor may put a large pattern on its board, or count its size in pixels.
pub(super) const LARGER_SIDES: [usize; 2] = [60, 200];

pub(super) const MAX_EXTENSIONS: usize = 2;
const MAX_LOOPS: usize = 30;

impl Search<'_> {
    fn push_survey(&mut self, cost: u32, set_up: SetUp) {
        self.push(cost, Task::Survey(set_up, None, 0));
    }

    /// Less for a class or a file with a member that looks more like the rules.
    fn class_cost(&self, class: &Class) -> u32 {
        class.members.iter().map(|member| rules_cost(&self.calls.reach(&member.name))).min().unwrap_or(8).min(4)
    }

    pub(super) fn begin(&mut self) {
        let nothing = SetUp::default();
        if self.calls.is_java {
            self.push_survey(0, nothing.clone());
        }
        for class in self.calls.classes {
            let cost = self.class_cost(class);
            for (call, extra) in self.calls.makings(class) {
                self.push_survey(cost + extra, nothing.then([Move::Run(GAME.into(), call, None)]));
            }
            for member in &class.members {
                if member.kind == MemberKind::Program {
                    let is_script = rules_cost(&self.calls.reach(&class.name));
                    self.push_survey(
                        cost.min(is_script + 2),
                        nothing.then([Move::Set(vec!["$file".into()], Term::slot(&class.name))]),
                    );
                    self.push_survey(
                        3 + is_script,
                        nothing.then([Move::Run(GAME.into(), Call::term(class, member, None, Vec::new()), None)]),
                    );
                } else if self.calls.is_java && member.name == "main" && member.kind == MemberKind::Function {
                    let with = member.parameters.iter().map(|one| Term::Container(one.takes.name.clone(), Vec::new()));
                    self.push_survey(
                        4,
                        nothing.then([Move::Run(GAME.into(), Call::term(class, member, None, with.collect()), None)]),
                    );
                }
            }
        }
    }

    /// `parent` is the shape of the scene that this one extends, by `depth` calls.
    pub(super) fn survey(
        &mut self,
        set_up: &SetUp,
        parent: Option<u64>,
        depth: usize,
        cost: u32,
    ) -> Result<(), GradeError> {
        let told = set_up.told();
        let actions = [set_up.actions(&Measures { told, stored: told, ..Measures::default() }), vec![DUMP]].concat();
        let limits = Limits {
            time: self.wanted.time.min(std::time::Duration::from_secs(2)),
            input: INPUTS[set_up.input],
            ..Limits::USUAL
        };
        let reply = self.harness.obey(&actions, limits)?;
        let scene = reply
            .values
            .first()
            .filter(|_| reply.stop().is_none())
            .map(|dump| Scene::new(&Data::of(dump), told, &self.calls));
        let has_board = scene.iter().flat_map(|scene| &scene.sites).any(|site| site.size.is_some());
        self.retry(set_up, &reply, has_board, depth, cost);
        let Some(scene) = scene.filter(|_| !self.is_full()) else { return Ok(()) };
        let last = set_up.moves.last().and_then(Move::call);
        if parent == Some(scene.shape) && !last.is_some_and(|call| is_like_set_up(&call.name) && depth == 1) {
            return Ok(());
        }
        let file =
            if let Some(Move::Set(_, Term::At(path))) = set_up.moves.first() { path.first().cloned() } else { None };
        let scene = Rc::new(Scene { file, ..scene });
        self.push_steps(set_up, &scene, reply.turns, cost);
        if set_up.moves.iter().all(|one| matches!(one, Move::Set(path, _) if path[0] == "$file".into())) {
            self.push_blanks(set_up, cost + u32::from(has_board));
        }
        let is_blank = scene.objects.iter().any(|(path, _)| path.first() == Some(&BOARD.into()));
        if depth < MAX_EXTENSIONS && !is_blank && set_up.paused_at().is_none() {
            for (call, extra) in self.calls.all(&scene, None) {
                let Term::Call(made) = &call else { continue };
                let is_likely = is_like_set_up(&made.name)
                    || made.name.is_empty()
                    || rules_cost(&self.calls.reach(&made.name)) <= 1;
                let cost = cost + extra + if is_likely { 2 } else { 7 } + if has_board { 3 } else { 0 };
                let extended = set_up.then([Move::Run(format!("$made{depth}"), call, None)]);
                self.push(cost, Task::Survey(extended, Some(scene.shape), depth + 1));
            }
        }
        Ok(())
    }

    /// The same calls again: paused at a loop, with other answers, or with a larger size.
    fn retry(&mut self, set_up: &SetUp, reply: &Reply, has_board: bool, depth: usize, cost: u32) {
        let Some((Move::Run(slot, call, None), earlier)) = set_up.moves.split_last() else { return };
        for place in reply.loops.iter().take(MAX_LOOPS) {
            let moves = [earlier, &[Move::Run(slot.clone(), call.clone(), Some(place.clone()))]].concat();
            let reach = self.calls.reach(place);
            let cost = cost + rules_cost(&reach) + if reach.has_while { 0 } else { 2 };
            self.push_survey(cost, SetUp { moves, ..*set_up });
        }
        if reply.has_read && set_up.input + 1 < INPUTS.len() {
            self.push(cost + 2, Task::Survey(SetUp { input: set_up.input + 1, ..set_up.clone() }, None, depth));
        }
        let larger = LARGER_SIDES.into_iter().find(|&side| side > set_up.told().0);
        if let Some(side) = larger.filter(|_| !has_board && set_up.is_sized() && depth == 0) {
            self.push_survey(cost + 3, SetUp { only: Some((side, side)), ..set_up.clone() });
        }
        let is_own_run = earlier.is_empty() && set_up.moves[0].call().is_some_and(|call| call.name == "main");
        if let Some(Stop::Crash(crash)) = reply.stop().filter(|_| is_own_run && !reply.has_read && !reply.is_guessed) {
            self.findings.own_crashes.push(crash);
        }
    }

    /// Boards of our own making, for functions that take one.
    fn push_blanks(&mut self, set_up: &SetUp, cost: u32) {
        let mut boards = Vec::new();
        if self.calls.is_java {
            for member in self.calls.classes.iter().flat_map(|class| &class.members) {
                let cost = rules_cost(&self.calls.reach(&member.name));
                let types = member.parameters.iter().filter(|_| member.kind != MemberKind::Constructor);
                boards.extend(types.filter_map(|parameter| Some((self.calls.board(&parameter.takes)?, cost))));
            }
            boards.sort_by_key(|&(_, cost)| cost);
        } else {
            boards = self
                .calls
                .untyped_boards(["numpy", "pylab"].iter().any(|word| self.calls.outline.whole.words.contains(*word)));
        }
        for (board, extra) in boards {
            self.push_survey(
                cost + extra,
                set_up.then([BOARD, SPARE].map(|slot| Move::Set(vec![slot.into()], board.clone()))),
            );
        }
    }

    fn push_steps(&mut self, set_up: &SetUp, scene: &Rc<Scene>, turns: u64, cost: u32) {
        let mut sites = scene.sites.clone();
        // An empty collection does not show what it is for.
        if let Some(Term::Places(container, item)) = set_up.moves.last().and_then(Move::term) {
            let place = Place { path: vec![BOARD.into()], layout: Layout::Places(container.clone(), item.clone()) };
            sites = vec![Site { place, size: None, samples: Vec::new(), cost: 0 }];
        }
        if scene.objects.iter().any(|(path, _)| path.first() == Some(&BOARD.into())) {
            sites.retain(|site| site.place.is_in(BOARD));
        }
        for site in sites {
            let calls = self.calls.all(scene, Some(&site.place)).into_iter();
            let mut steps: Vec<(Move, u32)> =
                calls.map(|(call, cost)| (Move::Set(vec![RESULT.into()], call), cost)).collect();
            if set_up.paused_at().is_some() {
                for (_, cost) in &mut steps {
                    *cost += 1;
                }
                steps.push((Move::Resume, 0));
            }
            for (step, extra) in steps {
                let (class, name) =
                    step.call().map_or(("", set_up.paused_at().unwrap_or_default()), |call| (&call.class, &call.name));
                if !self.may_be_the_step(class, name) {
                    continue;
                }
                let reach = self.calls.reach(name);
                let cost =
                    cost + site.cost + extra + step_cost(if step.call().is_some() { name } else { "step" }, &reach);
                // To try a whole game as a step takes long.
                let cost = cost + if reach.has_while && step.call().is_some() { 3 } else { 0 };
                let Some(coding) = Coding::first(&site, &reach, scene, &self.calls) else { continue };
                let recipe = Recipe::new(set_up.clone(), site.place.clone(), coding, step);
                let fit = Some((set_up.told(), site.size.unwrap_or(set_up.told())));
                let candidate =
                    Candidate { recipe, scene: scene.clone(), turns, reach, fit, changes: Vec::new(), likeness: 0.0 };
                self.push(cost, Task::Try(Box::new(candidate)));
            }
        }
    }
}
