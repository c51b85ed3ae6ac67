//! What a check found, and the words for it, which the window and the command line share.

use super::Fault;
use crate::classroom::diagnosis::TELLING_STEPS;
use crate::classroom::transcript::Crash;
use crate::model::World;

pub(crate) struct Report {
    /// As it was placed for comparing.
    pub(crate) start: World,
    /// The program printed it.
    pub(super) shows_start: bool,
    pub(crate) crash: Option<Crash>,
    pub(super) verdict: Verdict,
    /// What was assumed or skipped in reading.
    pub(crate) notes: Vec<String>,
    /// A board that tests what this run did not, or tells the possible mistakes apart.
    pub(crate) telling_board: Option<World>,
}

pub(super) enum Verdict {
    Right {
        first: u64,
        last: u64,
        untested: Vec<String>,
    },
    /// All is right as far as it goes, which is not as far as was asked.
    EndsEarly {
        last: u64,
        wanted: u64,
    },
    Wrong(Box<Fault>),
    /// The program crashed before it printed a step.
    NoStep,
}

impl Report {
    pub(crate) fn is_correct(&self) -> bool {
        self.crash.is_none() && matches!(self.verdict, Verdict::Right { .. })
    }

    pub(crate) fn fault(&self) -> Option<&Fault> {
        if let Verdict::Wrong(fault) = &self.verdict { Some(fault) } else { None }
    }

    /// Whether there is a sign that the program did start from this start.
    pub(super) fn bears_out_start(&self) -> bool {
        self.shows_start || self.fault().is_none_or(|fault| !fault.diagnoses().is_empty() || fault.is_at_edges())
    }

    /// The first generation that is wrong or was never printed.
    pub(crate) fn first_wrong_generation(&self) -> Option<u64> {
        match &self.verdict {
            _ if self.is_correct() => None,
            Verdict::Right { last, .. } | Verdict::EndsEarly { last, .. } => Some(last.saturating_add(1)),
            Verdict::Wrong(fault) => Some(fault.expected.generation()),
            Verdict::NoStep => Some(self.start.generation().saturating_add(1)),
        }
    }

    /// The alternatives, each as the ids of its mistakes. A crash is part of each.
    pub(crate) fn diagnoses(&self) -> Vec<Vec<&'static str>> {
        let crash = Vec::from_iter(self.crash.as_ref().map(Crash::id));
        let diagnoses = self.fault().map_or(&[][..], Fault::diagnoses);
        if diagnoses.is_empty() && !crash.is_empty() {
            return vec![crash];
        }
        diagnoses.iter().map(|diagnosis| [crash.clone(), diagnosis.ids()].concat()).collect()
    }

    pub(crate) fn headline(&self) -> String {
        match (&self.crash, &self.verdict) {
            (Some(crash), _) => crash.headline(),
            (None, Verdict::Right { first, last, .. }) => format!("Correct: {}.", are_right(*first, *last)),
            (None, Verdict::EndsEarly { last, wanted }) => {
                format!("The run ends at generation {last}, and should go on to {wanted}.")
            }
            (None, Verdict::Wrong(fault)) => fault.headline(),
            (None, Verdict::NoStep) => "The program printed no step.".into(),
        }
    }

    /// What follows the headline of a crash, and comes before any boards.
    pub(crate) fn about_crash(&self) -> Vec<String> {
        let Some(crash) = &self.crash else { return Vec::new() };
        let before = match &self.verdict {
            Verdict::Right { first, last, .. } => Some(format!("Before that, {}.", are_right(*first, *last))),
            Verdict::Wrong(fault) => Some(format!("There is a fault before that, too. {}", fault.headline())),
            Verdict::EndsEarly { .. } | Verdict::NoStep => None,
        };
        crash.meaning().into_iter().chain(before).collect()
    }

    /// Paragraphs on the likely cause of a wrong generation, or on what a right run leaves open.
    pub(crate) fn explanation(&self) -> Vec<String> {
        match &self.verdict {
            Verdict::Wrong(fault) => fault.explanation(),
            Verdict::Right { untested, .. } if self.is_correct() && !untested.is_empty() => {
                vec![format!("This run does not test everything: {}.", untested.join("; "))]
            }
            _ => Vec::new(),
        }
    }

    /// The sentence that introduces the telling board.
    pub(crate) fn invitation(&self) -> String {
        let purpose = if self.is_correct() { "To test the rest" } else { "To find out more" };
        format!("{purpose}, run the program from this board for {TELLING_STEPS} steps, print each, and check that.")
    }
}

fn are_right(first: u64, last: u64) -> String {
    if first == last {
        format!("generation {first} is right")
    } else {
        format!("generations {first} to {last} are right")
    }
}
