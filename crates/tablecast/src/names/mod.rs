//! Lists of people's names, and the invention of new names that resemble those in a list.

mod invent;

use std::sync::OnceLock;

use invent::Inventor;

use crate::model::Names;

/// A compiled name list.
pub struct NameList {
    /// The male names, the female names, then the surnames.
    names: Vec<String>,
    /// The index in `names` at which the male names end.
    male_end: usize,
    /// The index at which the given names, male and female, end.
    given_end: usize,
    /// One for each [`Pool`], built on first use.
    inventors: [OnceLock<Inventor>; 4],
}

/// The part of a list that a name is drawn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    Male,
    Female,
    /// The male and the female names together.
    Mixed,
    Surname,
}

impl NameList {
    /// Returns `None` if there are no names at all.
    pub fn new(Names { male: mut names, female, surname }: Names) -> Option<NameList> {
        let (male_end, given_end) = (names.len(), names.len() + female.len());
        names.extend(female.into_iter().chain(surname));
        (!names.is_empty()).then(|| NameList { names, male_end, given_end, inventors: Default::default() })
    }

    /// Returns the names in a pool. A gender that has no names uses those of the other gender.
    pub fn pool(&self, pool: Pool) -> &[String] {
        match pool {
            Pool::Male if self.male_end > 0 => &self.names[..self.male_end],
            Pool::Female if self.given_end > self.male_end => &self.names[self.male_end..self.given_end],
            Pool::Surname => &self.names[self.given_end..],
            _ => &self.names[..self.given_end],
        }
    }

    /// Returns the male names, the female names and the surnames, as written.
    pub fn parts(&self) -> [&[String]; 3] {
        [&self.names[..self.male_end], &self.names[self.male_end..self.given_end], &self.names[self.given_end..]]
    }

    /// Returns the generator of new names that resemble those in a pool.
    pub fn inventor(&self, pool: Pool) -> &Inventor {
        self.inventors[pool as usize].get_or_init(|| {
            let samples: Vec<&str> = self.pool(pool).iter().map(String::as_str).collect();
            Inventor::new(&samples, self.names.iter().map(String::as_str))
        })
    }
}
