//! The calls that can be made in a scene, with arguments that suit them.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::hints::{Role, counts, is_like_a_board, is_like_a_spare, is_like_an_index, plain, role, rules_cost};
use super::scene::last_name;
use super::{Axis, Call, Place, Scene, Term};
use crate::classroom::grade::harness::{Class, Key, Kind, Member, MemberKind, Parameter, Path, Program, Symbol};
use crate::classroom::grade::source::{Language, Mentions, Outline};

/// Objects are made for the arguments of a constructor to this depth.
const MAX_NESTING: usize = 3;
const MAX_WAYS: usize = 6;

pub(in crate::classroom::grade) struct Calls<'a> {
    pub(super) classes: &'a [Class],
    pub(super) outline: &'a Outline,
    data_files: &'a [String],
    pub(super) is_java: bool,
    reaches: RefCell<FxHashMap<String, Rc<Mentions>>>,
    namesakes: RefCell<FxHashMap<String, Vec<usize>>>,
    /// By class and nesting.
    makings: RefCell<FxHashMap<(String, usize), Vec<Way>>>,
}

/// What the arguments are taken from.
#[derive(Clone, Copy)]
struct Setting<'a> {
    scene: &'a Scene,
    /// The board, if the call is to take a step on it.
    place: Option<&'a Place>,
    nesting: usize,
}

/// A call, and less for a likelier one.
pub(super) type Way = (Term, u32);

impl<'a> Calls<'a> {
    pub(in crate::classroom::grade) fn new(
        Program { language, classes, outline, data_files, .. }: &'a Program,
    ) -> Self {
        let (reaches, namesakes, makings) = Default::default();
        Self { classes, outline, data_files, is_java: *language == Language::Java, reaches, namesakes, makings }
    }

    pub(super) fn reach(&self, name: &str) -> Rc<Mentions> {
        // A lambda has no name, so it may mention anything.
        let reach = || Rc::new(if name.is_empty() { self.outline.whole.clone() } else { self.outline.reach(name) });
        self.reaches.borrow_mut().entry(name.to_owned()).or_insert_with(reach).clone()
    }

    pub(super) fn class(&self, name: &str) -> Option<&'a Class> {
        self.classes.iter().find(|class| class.name == name)
    }

    fn is_a(&self, class: &str, wanted: &str) -> bool {
        self.class(class).is_some_and(|class| class.supers.iter().any(|name| name == wanted))
    }

    /// Those that are a `wanted` and can be made.
    pub(super) fn concrete(&self, wanted: &'a str) -> impl Iterator<Item = &'a Class> {
        let can_be_made = |class: &&Class| class.members_of(MemberKind::Constructor).next().is_some();
        self.classes.iter().filter(can_be_made).filter(move |class| class.supers.iter().any(|name| name == wanted))
    }

    pub(super) fn constants(&self, class: &str) -> Vec<Symbol> {
        let names = self.class(class).into_iter().flat_map(|class| &class.constants);
        names.map(|name| Symbol::Constant(class.into(), name.clone())).collect()
    }

    /// The classes that have an ancestor in common with this one.
    pub(super) fn siblings(&self, class: &str) -> Vec<String> {
        let Some(own) = self.class(class) else { return Vec::new() };
        let is_kin = |other: &&Class| other.supers.iter().any(|name| own.supers.contains(name));
        let can_be_made = |class: &&Class| class.members_of(MemberKind::Constructor).next().is_some();
        self.classes.iter().filter(is_kin).filter(can_be_made).map(|class| class.name.clone()).collect()
    }

    /// One of a string's.
    pub(super) fn letter(&self, letter: char) -> Symbol {
        if self.is_java { Symbol::Letter(letter.into()) } else { Symbol::Text(letter.into()) }
    }

    /// Ways to make an object of `class` from nothing.
    pub(super) fn makings(&self, class: &Class) -> Vec<Way> {
        self.nested_makings(class, MAX_NESTING)
    }

    fn nested_makings(&self, class: &Class, nesting: usize) -> Vec<Way> {
        let key = (class.name.clone(), nesting);
        let known = self.makings.borrow().get(&key).cloned();
        let ways =
            known.unwrap_or_else(|| self.makings_in(class, Setting { scene: &Scene::default(), place: None, nesting }));
        self.makings.borrow_mut().entry(key).or_insert(ways).clone()
    }

    fn makings_in(&self, class: &Class, setting: Setting<'_>) -> Vec<Way> {
        let is_factory = |member: &&Member| member.kind == MemberKind::Function && member.result.name == class.name;
        let makers = class.members_of(MemberKind::Constructor).chain(class.members.iter().filter(is_factory));
        let inner = Setting { nesting: setting.nesting.saturating_sub(1), ..setting };
        let of = |maker: &Member| {
            let is_sized = |term: &Term| term.has(&|part| part.is_size() || matches!(part, Term::Rows(..)));
            let ways = self.ways(class, maker, None, inner).into_iter();
            Vec::from_iter(ways.map(|(term, cost)| {
                let cost = cost + u32::from(!is_sized(&term)) + maker.required() as u32 / 4;
                (term, cost + u32::from(maker.kind == MemberKind::Function))
            }))
        };
        let mut ways: Vec<Way> = makers.flat_map(of).collect();
        ways.sort_by_key(|&(_, cost)| cost);
        let least = ways.first().map_or(0, |&(_, cost)| cost);
        ways.into_iter().take(2 * MAX_WAYS).map(|(term, cost)| (term, cost - least)).collect()
    }

    /// Every call that could be made in `scene`. With a `place`, they are to take a step on it.
    pub(super) fn all(&self, scene: &Scene, place: Option<&Place>) -> Vec<Way> {
        let setting = Setting { scene, place, nesting: 2 };
        let is_given = place.is_some_and(|place| place.is_in(super::recipe::BOARD));
        let holds = |path: &Path| place.is_none_or(|place| place.path.starts_with(path));
        let mut found = Vec::new();
        for class in self.classes {
            let objects = scene.objects.iter().filter(|(_, name)| *name == class.name).take(3);
            let mut targets: Vec<Way> =
                objects.map(|(path, _)| (Term::At(path.clone()), u32::from(!holds(path)))).collect();
            let is_new = targets.is_empty();
            let has_rules = |member: &Member| rules_cost(&self.reach(&member.name)) <= 2;
            if is_new && place.is_some() && class.members.iter().any(has_rules) {
                targets =
                    self.makings_in(class, setting).into_iter().take(2).map(|(term, cost)| (term, cost + 1)).collect();
            }
            let file: Key = class.name.split(':').next().unwrap_or_default().into();
            let is_loaded = self.is_java
                || scene.file.as_ref() == Some(&file)
                || scene.objects.iter().any(|(path, _)| path.first() == Some(&file));
            // A board of our own is tried with each file apart.
            if is_given && scene.file.as_ref().is_some_and(|chosen| *chosen != file) {
                continue;
            }
            for member in &class.members {
                let is_far = !is_loaded || is_new && member.kind == MemberKind::Method;
                if is_far && !has_rules(member) {
                    continue;
                }
                let targets = match member.kind {
                    MemberKind::Method => targets.iter().map(|(term, cost)| (Some(term.clone()), *cost)).collect(),
                    MemberKind::Function => vec![(None, 0)],
                    MemberKind::Constructor | MemberKind::Program => Vec::new(),
                };
                for (on, extra) in targets {
                    let needs_board = is_given || is_far;
                    let has_board = |term: &Term| {
                        place.is_some() && term.has(&|part| matches!(part, Term::At(path) if holds(path)))
                    };
                    let ways = self.ways(class, member, on, setting).into_iter();
                    let ways = ways.filter(|(term, _)| !needs_board || has_board(term));
                    found.extend(ways.map(|(term, cost)| (term, cost + extra + u32::from(!is_loaded))));
                }
            }
        }
        let listeners = scene.objects.iter().filter(|(_, class)| class == "listener" && !is_given);
        found.extend(listeners.map(|(path, class)| {
            let on = Some(Term::At(path.clone()));
            (
                Term::Call(Arc::new(Call {
                    class: class.clone(),
                    id: String::new(),
                    name: String::new(),
                    on,
                    with: Vec::new(),
                })),
                0,
            )
        }));
        found
    }

    /// The likeliest arguments, and then those with one of them changed.
    fn ways(&self, class: &Class, member: &Member, on: Option<Term>, setting: Setting<'_>) -> Vec<Way> {
        let is_size = |parameter: &Parameter| matches!(role(&parameter.name), Role::Rows | Role::Columns);
        let is_wanted = |one: &Parameter| is_size(one) || setting.place.is_some() && is_like_a_board(&one.name);
        let count =
            member.parameters.iter().rposition(|one| !one.is_optional || is_wanted(one)).map_or(0, |last| last + 1);
        let mut ways = Vec::new();
        let parameters = &member.parameters[..count];
        // Python does not say which parameter takes the board.
        let untyped =
            (0..count).filter(|&index| parameters[index].takes.kind == Kind::Any && !is_size(&parameters[index]));
        let takers = untyped.filter(|_| setting.place.is_some()).map(Some).chain([None]);
        for (taker, order) in takers.zip(0..) {
            let options = self.options(parameters, taker, setting);
            let Some(first) = options.iter().map(|options| options.first().cloned()).collect::<Option<Vec<Term>>>()
            else {
                continue;
            };
            let likely = parameters.iter().position(|one| is_like_a_board(&one.name) && !is_like_a_spare(&one.name));
            let cost = if likely.is_some() { 3 * u32::from(taker != likely) } else { order } + count as u32 / 3;
            let is_of_a_cell =
                member.kind != MemberKind::Constructor && parameters.iter().any(|one| is_like_an_index(&one.name));
            let cost = cost + 3 * u32::from(is_of_a_cell);
            let mut own = vec![(first.clone(), cost)];
            for (index, options) in options.iter().enumerate() {
                for (other, extra) in options.iter().skip(1).zip(1..) {
                    let mut with = first.clone();
                    with[index] = other.clone();
                    own.push((with, cost + extra));
                }
            }
            own.sort_by_key(|&(_, cost)| cost);
            ways.extend(
                own.into_iter().take(MAX_WAYS).map(|(with, cost)| (Call::term(class, member, on.clone(), with), cost)),
            );
        }
        if count > member.required() {
            let shorter = Member { parameters: member.parameters[..member.required()].to_vec(), ..member.clone() };
            ways.extend(self.ways(class, &shorter, on, setting).into_iter().map(|(term, cost)| (term, cost + 1)));
        }
        ways
    }

    /// For each parameter, the likeliest first. That at `taker` gets the board.
    fn options(&self, parameters: &[Parameter], taker: Option<usize>, setting: Setting<'_>) -> Vec<Vec<Term>> {
        let size = |axis| if setting.place.is_some() { Term::Length(axis) } else { Term::Told(axis) };
        let has = |wanted: Role| parameters.iter().any(|parameter| role(&parameter.name) == wanted);
        let free =
            [(Role::Rows, Axis::Rows), (Role::Columns, Axis::Columns)].into_iter().filter(|&(role, _)| !has(role));
        let mut free = free.map(|(_, axis)| size(axis));
        let mut used: Vec<Term> = Vec::new();
        let options = |(index, parameter): (usize, &Parameter)| {
            let mut numbers = || match role(&parameter.name) {
                Role::Rows if used.contains(&size(Axis::Rows)) && !has(Role::Columns) => vec![size(Axis::Columns)],
                Role::Rows => vec![size(Axis::Rows)],
                Role::Columns => vec![size(Axis::Columns)],
                Role::Unit => vec![Term::number(1)],
                Role::Unknown => match free.next() {
                    Some(size) => vec![size, Term::number(1)],
                    None => vec![Term::number(1), Term::number(0)],
                },
            };
            let mut options = match parameter.takes.kind {
                Kind::Any if taker == Some(index) => holders(setting),
                Kind::Any | Kind::List | Kind::Set if let Some(counts) = counts(&parameter.name) => {
                    let container = if self.is_java { &parameter.takes.name } else { "list" };
                    vec![Term::Container(container.into(), counts.iter().copied().map(Term::number).collect())]
                }
                Kind::Any => self.untyped(parameter, &mut numbers, setting),
                Kind::Number => numbers(),
                Kind::Decimal if role(&parameter.name) == Role::Unknown => vec![Term::Half],
                Kind::Decimal => numbers(),
                _ => self.typed(parameter, setting),
            };
            // A second board is not the first one again.
            options.sort_by_key(|term| matches!(term, Term::At(_)) && used.contains(term));
            used.extend(options.first().cloned());
            options
        };
        parameters.iter().enumerate().map(options).collect()
    }

    fn typed(&self, Parameter { takes, name, .. }: &Parameter, setting: Setting<'_>) -> Vec<Term> {
        let fits = |class: &str| match takes.kind {
            Kind::Class => self.is_a(class, &takes.name),
            _ if takes.name.starts_with('[') => class == takes.name,
            Kind::Set => class.contains("Set"),
            Kind::Map => class.contains("Map"),
            kind => kind == Kind::List && class.starts_with("java.util") && !class.contains("Map"),
        };
        let mut there: Vec<&Path> =
            setting.scene.objects.iter().filter(|(_, class)| fits(class)).map(|(path, _)| path).collect();
        there.sort_by_key(|path| setting.place.is_some_and(|place| !place.path.starts_with(path)));
        let mut options: Vec<Term> = there.into_iter().take(2).cloned().map(Term::At).collect();
        let symbols = |symbols: Vec<Symbol>| symbols.into_iter().map(Term::Symbol);
        match takes.kind {
            Kind::Truth => options.extend(symbols(vec![Symbol::Truth(false), Symbol::Truth(true)])),
            Kind::Letter => options.push(Term::Symbol(Symbol::Letter("*".into()))),
            Kind::Text if name.contains("rule") => {
                options.extend(symbols(["B3/S23", "23/3"].map(|rule| Symbol::Text(rule.into())).into()));
            }
            Kind::Text => options.extend(self.texts()),
            Kind::Class if options.is_empty() => {
                options.extend(symbols(self.constants(&takes.name)).take(4));
                options.extend(self.made(self.concrete(&takes.name), setting));
                options.push(Term::Symbol(Symbol::Nothing));
            }
            Kind::Class => {}
            Kind::List | Kind::Set | Kind::Map => {
                options.extend(self.board(takes).filter(|_| options.is_empty() || setting.place.is_none()));
                let kinds = takes.of.first().filter(|item| takes.kind != Kind::Map && item.kind == Kind::Class);
                let each = kinds.into_iter().flat_map(|item| self.concrete(&item.name));
                let each: Vec<Term> =
                    each.filter_map(|class| self.made([class].into_iter(), setting).into_iter().next()).collect();
                options.extend((each.len() > 1).then(|| Term::Container(takes.name.clone(), each)));
                options.push(Term::Container(takes.name.clone(), Vec::new()));
            }
            Kind::Point => options
                .push(Term::Container(takes.name.clone(), vec![Term::Told(Axis::Rows), Term::Told(Axis::Columns)])),
            _ => options.push(Term::Anything(Arc::new(Term::number(1)))),
        }
        options
    }

    fn untyped(
        &self,
        Parameter { name, .. }: &Parameter,
        numbers: &mut dyn FnMut() -> Vec<Term>,
        setting: Setting<'_>,
    ) -> Vec<Term> {
        if role(name) != Role::Unknown {
            let pair = Term::Container("tuple".into(), vec![Term::Told(Axis::Rows), Term::Told(Axis::Columns)]);
            let is_both = setting.place.is_none() && ["size", "dim"].iter().any(|word| name.contains(word));
            let with_parts = Term::Anything(Arc::new(Term::Told(Axis::Rows)));
            return numbers().into_iter().chain([pair, with_parts].into_iter().filter(|_| is_both)).collect();
        }
        let Scene { objects, values, sites, .. } = setting.scene;
        let paths = objects.iter().map(|(path, _)| path).chain(values.iter().map(|(path, _)| path));
        let mut options =
            Vec::from_iter(paths.filter(|path| last_name(path) == Some(name)).take(1).cloned().map(Term::At));
        let namesakes = self.namesakes(name);
        let there = objects.iter().filter(|(_, class)| namesakes.iter().any(|namesake| namesake.name == *class));
        options.extend(there.take(1).map(|(path, _)| Term::At(path.clone())));
        let others = sites
            .iter()
            .map(|site| site.place.container())
            .filter(|path| setting.place.is_some_and(|place| place.container() != *path));
        let other = others.take(1).map(Term::At).next();
        let is_board = is_like_a_board(name) || is_like_a_spare(name);
        options.extend(other.clone().filter(|_| is_board));
        options.extend(self.made(namesakes.into_iter(), setting).into_iter().filter(|_| !name.ends_with("cells")));
        if is_board && setting.place.is_none() {
            options.extend(
                self.untyped_boards(self.outline.whole.words.contains("numpy"))
                    .into_iter()
                    .take(3)
                    .map(|(board, _)| board),
            );
            options.push(Term::Symbol(Symbol::Nothing));
        }
        if name.contains("file") || name.contains("path") {
            return options.into_iter().chain(self.texts()).collect();
        }
        let is_short = name.len() <= 2 || setting.place.is_none() && options.is_empty();
        let numbers = if is_short { numbers() } else { vec![Term::number((!name.contains("frame")).into())] };
        options.extend(numbers.into_iter().map(|number| Term::Anything(Arc::new(number))));
        options.extend(other.filter(|_| !is_board));
        options.extend((setting.place.is_none() && !is_board).then(|| Term::Container("list".into(), Vec::new())));
        options
    }

    /// The Python classes that a parameter may be named after, and those that extend them.
    fn namesakes(&self, parameter: &str) -> Vec<&'a Class> {
        let name = plain(parameter);
        let is_namesake = |class: &String| {
            let class = plain(Class::short_name(class));
            name.len() > 2 && (class.contains(name.trim_end_matches('s')) || name.contains(&class))
        };
        let find =
            || (0..self.classes.len()).filter(|&index| self.classes[index].supers.iter().any(is_namesake)).collect();
        let mut known = self.namesakes.borrow_mut();
        known.entry(parameter.to_owned()).or_insert_with(find).iter().map(|&index| &self.classes[index]).collect()
    }

    fn made<'c>(&self, classes: impl Iterator<Item = &'c Class>, setting: Setting<'_>) -> Vec<Term> {
        let classes = classes.filter(|_| setting.nesting > 0).take(5);
        let mut ways: Vec<Way> =
            classes.flat_map(|class| self.nested_makings(class, setting.nesting).into_iter().take(2)).collect();
        ways.sort_by_key(|&(_, cost)| cost);
        ways.into_iter().take(5).map(|(term, _)| term).collect()
    }

    /// The program's own data files, and no name at all.
    fn texts(&self) -> impl Iterator<Item = Term> {
        let is_notes = |file: &&String| {
            ["readme", "license", "requirements"].iter().any(|word| file.to_lowercase().contains(word))
        };
        let files =
            self.data_files.iter().filter(move |file| !is_notes(file) && file.ends_with(".txt")).take(2).cloned();
        files.chain([String::new()]).map(|text| Term::Symbol(Symbol::Text(text)))
    }
}

/// The board's list, and the objects that hold it. An object that the trial made comes before its parts.
fn holders(setting: Setting<'_>) -> Vec<Term> {
    let container = setting.place.map(Place::container).unwrap_or_default();
    let is_object = |path: &&[Key]| setting.scene.objects.iter().any(|(own, class)| own == path && class.contains(':'));
    let objects = (1..container.len()).rev().map(|end| &container[..end]).filter(is_object);
    [&container[..]].into_iter().chain(objects).map(|path| Term::At(path.to_vec())).collect()
}
