//! Name lists, and inventing names that resemble theirs.

mod invent;

use std::sync::OnceLock;

use invent::Inventor;

use crate::model::Names;

pub struct NameList {
    /// The male names, the female names, then the surnames.
    names: Vec<String>,
    males: usize,
    givens: usize,
    inventors: [OnceLock<Inventor>; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    Male,
    Female,
    Mixed,
    Surname,
}

impl NameList {
    /// `None` if there is no name at all.
    pub fn new(Names { male: mut names, female, surname }: Names) -> Option<NameList> {
        let (males, givens) = (names.len(), names.len() + female.len());
        names.extend(female.into_iter().chain(surname));
        (!names.is_empty()).then(|| NameList { names, males, givens, inventors: Default::default() })
    }

    /// A gender that has no names takes the other's.
    pub fn pool(&self, pool: Pool) -> &[String] {
        match pool {
            Pool::Male if self.males > 0 => &self.names[..self.males],
            Pool::Female if self.givens > self.males => &self.names[self.males..self.givens],
            Pool::Surname => &self.names[self.givens..],
            _ => &self.names[..self.givens],
        }
    }

    /// The male names, the female names and the surnames, as written.
    pub fn parts(&self) -> [&[String]; 3] {
        [&self.names[..self.males], &self.names[self.males..self.givens], &self.names[self.givens..]]
    }

    pub fn inventor(&self, pool: Pool) -> &Inventor {
        self.inventors[pool as usize].get_or_init(|| {
            let samples: Vec<&str> = self.pool(pool).iter().map(String::as_str).collect();
            Inventor::new(&samples, self.names.iter().map(String::as_str))
        })
    }
}
