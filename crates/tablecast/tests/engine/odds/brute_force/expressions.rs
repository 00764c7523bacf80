//! Generates expressions: numbers, lists and conditions.

use super::directives::computed;
use super::generate::Generator;
use super::interpreter::{Condition, Number, Path, StoredRow, Text, Typed};

impl Path<'_> {
    /// The variable or stored value `total`.
    pub fn total(&mut self) -> Option<usize> {
        self.get("total").map(|total| total.parse().unwrap())
    }
}

/// Works out two things in order, and combines them.
fn combine<A: 'static, B: 'static, T: 'static>(
    typed: String,
    (left, right): (Typed<A>, Typed<B>),
    meaning: fn(A, B) -> T,
) -> Typed<T> {
    Typed::new(typed, move |path| meaning(left.run(path), right.run(path)))
}

fn apply<A: 'static, T: 'static>(typed: String, argument: Typed<A>, meaning: fn(A) -> T) -> Typed<T> {
    Typed::new(typed, move |path| meaning(argument.run(path)))
}

impl Generator<'_> {
    /// A directive that gives `1` or `2`.
    pub fn digit_in_expression(&mut self, depth: usize) -> Number {
        let digit = computed(self.digit(depth));
        Number::new(digit.to_string(), move |path| digit.number(path))
    }

    /// A text in quotes.
    pub fn quoted(&mut self, depth: usize) -> Text {
        let text = self.text(depth);
        Text::new(format!("\"{text}\""), move |path| text.run(path))
    }

    /// A number that needs no brackets around it.
    pub fn number(&mut self, depth: usize) -> Number {
        let Some(depth) = depth.checked_sub(1) else { return self.simple_number() };
        match self.below(12) {
            0 | 1 => self.simple_number(),
            2 => self.digit_in_expression(depth),
            3 => {
                let count = self.count(depth);
                Number::new(format!("({count})d2"), move |path| (0..count.run(path)).map(|_| path.die(2)).sum())
            }
            4 => {
                let terms = [(); 3].map(|()| self.number(depth));
                let typed = format!("({}+{}+{})", terms[0], terms[1], terms[2]);
                Number::new(typed, move |path| terms.iter().map(|term| term.run(path)).sum())
            }
            5 | 6 => {
                let (a, b) = (self.number(depth), self.number(depth));
                match self.below(6) {
                    0 => combine(format!("({a}*{b})"), (a, b), |a, b| a * b),
                    1 => combine(format!("abs({a} - {b})"), (a, b), usize::abs_diff),
                    2 => combine(format!("min({a}, {b})"), (a, b), usize::min),
                    3 => combine(format!("({a}//({b}+1))"), (a, b), |a, b| a / (b + 1)),
                    4 => combine(format!("round({a}/2+{b})"), (a, b), |a, b| a.div_ceil(2) + b),
                    _ => combine(format!("max([{a}, {b}])"), (a, b), usize::max),
                }
            }
            7 => {
                let default = self.number(depth);
                Number::new(format!("default(total, {default})"), move |path| {
                    path.total().unwrap_or_else(|| default.run(path))
                })
            }
            8 => {
                let list = self.numbers(depth);
                match self.below(2) {
                    0 => apply(format!("sum({list})"), list, |list| list.iter().sum()),
                    _ => apply(format!("({list}+[0])[1]"), list, |list| list.first().copied().unwrap_or(0)),
                }
            }
            _ => {
                let rows = self.rows(depth);
                match self.below(6) {
                    0 => apply(format!("count({rows})"), rows, |rows| rows.len()),
                    1 => apply(format!("sum({rows}.roll)"), rows, |rows| rows.iter().map(|row| row.roll).sum()),
                    2 => apply(format!("default({rows}[1].value, 0)"), rows, |rows| {
                        rows.first().map_or(0, |row| row.value)
                    }),
                    _ => apply(format!("sum({rows}.value)"), rows, |rows| rows.iter().map(|row| row.value).sum()),
                }
            }
        }
    }

    fn simple_number(&mut self) -> Number {
        match self.below(8) {
            0 | 1 => Number::new("d2", |path| path.die(2)),
            2 | 3 => Number::new("n", |path| path.get("n").unwrap().parse().unwrap()),
            4 => Number::new("default(total, 0)", |path| path.total().unwrap_or(0)),
            5 => Number::new("sum(found.value)", |path| path.found.iter().map(|row| row.value).sum()),
            _ => {
                let constant = self.below(3);
                Number::new(constant.to_string(), move |_| constant)
            }
        }
    }

    /// A number from 0 to 2.
    fn count(&mut self, depth: usize) -> Number {
        if self.random.chance(40) {
            return Number::new("2", |_| 2);
        }
        let number = self.number(depth);
        apply(format!("{number}%3"), number, |number| number % 3)
    }

    /// A list of rows.
    pub fn rows(&mut self, depth: usize) -> Typed<Vec<StoredRow>> {
        let Some(target) = self.random.chance(70).then(|| self.target(depth)).flatten() else {
            return Typed::new("found", |path| path.found.clone());
        };
        let (function, count) = (self.one_of(&["rolls", "rolls", "distinct"]), self.count(depth));
        Typed::new(format!("{function}(\"{target}\", {count})"), move |path| {
            let (target, count) = (target.run(path), count.run(path));
            path.rows(&target, count, function == "distinct")
        })
    }

    /// A list of numbers that needs no brackets around it.
    pub fn numbers(&mut self, depth: usize) -> Typed<Vec<usize>> {
        match self.below(4) {
            0 => {
                let last = self.count(depth);
                apply(format!("(1..{last})"), last, |last| (1..=last).collect())
            }
            1 => {
                let rows = self.rows(depth);
                apply(format!("{rows}.value"), rows, |rows| rows.iter().map(|row| row.value).collect())
            }
            shape => {
                let (a, b) = (self.number(depth), self.number(depth));
                match shape {
                    2 => combine(format!("[{a}, {b}]"), (a, b), |a, b| vec![a, b]),
                    _ => combine(format!("sort([{a}, {b}])"), (a, b), |a, b| vec![a.min(b), a.max(b)]),
                }
            }
        }
    }

    /// A condition on numbers, and how many tests it has.
    pub fn comparisons(&mut self, depth: usize) -> (Condition, usize) {
        let first = self.comparison(depth);
        match self.below(6) {
            0 => (apply(format!("not {first}"), first, |holds| !holds), 1),
            shape @ (1 | 2) => {
                let second = self.comparison(depth);
                let typed = format!("{first} {} {second}", if shape == 1 { "and" } else { "or" });
                let holds = move |path: &mut Path| match shape {
                    1 => first.run(path) && second.run(path),
                    _ => first.run(path) || second.run(path),
                };
                (Condition::new(typed, holds), 2)
            }
            _ => (first, 1),
        }
    }

    fn comparison(&mut self, depth: usize) -> Condition {
        let a = self.number(depth);
        if self.random.chance(15) {
            let list = self.numbers(0);
            return combine(format!("{a} in {list}"), (a, list), |a, list| list.contains(&a));
        }
        let b = self.number(depth);
        match self.below(4) {
            0 => combine(format!("{a}<{b}"), (a, b), |a, b| a < b),
            1 => combine(format!("{a}>={b}"), (a, b), |a, b| a >= b),
            2 => combine(format!("{a}=({b})"), (a, b), |a, b| a == b),
            _ => combine(format!("{a}<>({b})"), (a, b), |a, b| a != b),
        }
    }
}
