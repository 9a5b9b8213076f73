//! Evaluates conditions at 64 points of a line at once, in 32-bit integers.
//!
//! Every operation is done at every point, with no short circuit. If one fails or overflows, the
//! points are evaluated one by one, which alone decides what is an error.

use fearless_simd::Level;

use super::relation::Relation;
use super::tree::{Binary, Kind, Logic, Node, Unary};
use super::{Expr, Program, fast};
use crate::budget::Budget;
use crate::error::Result;
use crate::math::{Integer, vectorized};

const POINTS: usize = 64;

type Register = [i32; POINTS];

/// Its operands are the results of earlier operations.
#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Constant(i32),
    Variable(usize),
    Unary(Unary, usize),
    Binary(Binary, usize, usize),
    Compare(Relation, usize, usize),
    Choice(usize, usize, usize),
}

/// A variable along a line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progression {
    pub(crate) first: i64,
    pub(crate) step: i64,
}

/// Conditions that must each have a given truth.
pub(crate) struct LineFilter {
    programs: Vec<(Program, bool)>,
    /// The last gives the answer. There are none if the conditions need more than integers.
    operations: Vec<Operation>,
    registers: Vec<Register>,
    level: Level,
    /// If they use one variable only: its place, and what is known for each of its values.
    memory: Option<(usize, Vec<Option<bool>>)>,
}

impl LineFilter {
    pub(crate) fn new(tests: &[(Expr, bool)], names: &[String], budget: &Budget) -> Result<Self> {
        let compile = |(test, truth): &(Expr, bool)| Ok((test.compile(names, budget)?, *truth));
        let mut compiler = Compiler {
            names,
            operations: Vec::new(),
        };
        let parts = tests.iter().map(|(test, truth)| (&*test.root, *truth));
        let answer = compiler.all(parts);
        compiler
            .operations
            .truncate(answer.map_or(0, |last| last + 1));
        let registers = compiler.operations.iter().map(|operation| match operation {
            Operation::Constant(constant) => [*constant; POINTS],
            _ => [0; POINTS],
        });
        let is_used = |&place: &usize| tests.iter().any(|(test, _)| test.uses(&names[place]));
        let used = Vec::from_iter((0..names.len()).filter(is_used));
        Ok(Self {
            memory: (used.len() == 1).then(|| (used[0], Vec::new())),
            programs: tests.iter().map(compile).collect::<Result<_>>()?,
            registers: registers.collect(),
            operations: compiler.operations,
            level: budget.level(),
        })
    }

    /// A bit for each of the first `count` points, at most 64, that passes.
    pub(crate) fn passing(&mut self, line: &[Progression], count: usize) -> Result<u64> {
        debug_assert!((1..=POINTS).contains(&count));
        if count > 2
            && self.memory.is_none()
            && let Some(bits) = vectorized!(self.level, _ => self.run(line, count))
        {
            return Ok(bits & u64::MAX >> (POINTS - count));
        }
        (0..count).try_fold(0, |bits, lane| {
            let point = line.iter().map(|x| x.first + lane as i64 * x.step);
            let passes = match self.remembered(line, lane) {
                Some(Some(passes)) => *passes,
                _ => {
                    let passes = self.passes(point)?;
                    if let Some(known) = self.remembered(line, lane) {
                        *known = Some(passes);
                    }
                    passes
                }
            };
            Ok(bits | u64::from(passes) << lane)
        })
    }

    #[inline(always)]
    fn remembered(&mut self, line: &[Progression], lane: usize) -> Option<&mut Option<bool>> {
        const MOST_REMEMBERED: usize = 1 << 18;
        let (place, known) = self.memory.as_mut()?;
        let value = (line[*place].first + lane as i64 * line[*place].step) as usize;
        if (known.len()..MOST_REMEMBERED).contains(&value) {
            known.resize(value + 1, None);
        }
        known.get_mut(value)
    }

    fn passes(&self, point: impl Iterator<Item = i64> + Clone) -> Result<bool> {
        // A negative number becomes too large for the machine's code, which then gives way.
        let words: smallvec::SmallVec<[u64; 12]> = point.clone().map(|x| x as u64).collect();
        for (program, truth) in &self.programs {
            let holds = match program.small(&words) {
                Some(value) => value != 0,
                None => {
                    !(program.exact(&Vec::from_iter(point.clone().map(Integer::from)))?).is_zero()
                }
            };
            if holds != *truth {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn run(&mut self, line: &[Progression], count: usize) -> Option<u64> {
        for (place, &operation) in self.operations.iter().enumerate() {
            let (done, out) = self.registers.split_at_mut(place);
            let out = &mut out[0];
            match operation {
                Operation::Constant(_) => {}
                Operation::Variable(variable) => {
                    let (Progression { first, step }, last) = (line[variable], count as i32 - 1);
                    i32::try_from(first + i64::from(last) * step).ok()?;
                    let (first, step) = (i32::try_from(first).ok()?, step as i32);
                    // Spare filter repeat the last point, so that they fail only if it does.
                    for (lane, out) in out.iter_mut().enumerate() {
                        *out = first.wrapping_add((lane as i32).min(last).wrapping_mul(step));
                    }
                }
                Operation::Unary(operator, x) => unary(operator, &done[x], out)?,
                Operation::Binary(operator, x, y) => binary(operator, &done[x], &done[y], out)?,
                Operation::Compare(relation, x, y) => {
                    let [less, equal, greater] = [0, 1, 2].map(|bit| relation as i32 >> bit & 1);
                    map(&done[x], &done[y], out, |x, y| {
                        let apart = i32::from(x < y) & less | i32::from(x > y) & greater;
                        (apart | i32::from(x == y) & equal, false)
                    })?;
                }
                Operation::Choice(condition, yes, no) => {
                    let (condition, yes, no) = (&done[condition], &done[yes], &done[no]);
                    *out = std::array::from_fn(|i| if condition[i] != 0 { yes[i] } else { no[i] });
                }
            }
        }
        let (low, high) = self.registers.last()?.split_at(POINTS / 2);
        let bits = |half: &[i32]| (0..32).fold(0, |bits, lane| bits | (half[lane] as u32) << lane);
        Some(u64::from(bits(low)) | u64::from(bits(high)) << 32)
    }
}

/// `apply` gives a value, and whether it is wrong.
#[inline(always)]
fn map(
    x: &Register,
    y: &Register,
    out: &mut Register,
    apply: impl Fn(i32, i32) -> (i32, bool),
) -> Option<()> {
    let mut faults = 0;
    for lane in 0..POINTS {
        let (value, is_wrong) = apply(x[lane], y[lane]);
        out[lane] = value;
        faults |= i32::from(is_wrong);
    }
    (faults == 0).then_some(())
}

fn narrowed(value: Option<i64>) -> (i32, bool) {
    let value = value.and_then(|value| i32::try_from(value).ok());
    (value.unwrap_or(0), value.is_none())
}

#[inline(always)]
fn unary(operator: Unary, x: &Register, out: &mut Register) -> Option<()> {
    match operator {
        Unary::Negate => map(x, x, out, |x, _| (x.wrapping_neg(), x == i32::MIN)),
        Unary::Abs => map(x, x, out, |x, _| (x.wrapping_abs(), x == i32::MIN)),
        Unary::Not => map(x, x, out, |x, _| ((x == 0).into(), false)),
        _ => map(x, x, out, |x, _| narrowed(fast::unary(operator, x.into()))),
    }
}

#[inline(always)]
fn binary(operator: Binary, x: &Register, y: &Register, out: &mut Register) -> Option<()> {
    // A float's quotient of 32-bit numbers is never rounded to a whole number that it is not.
    // Adding 1.5 * 2^52 leaves a whole number in the low bits, which is faster than a cast.
    let divide = |x: i32, y: i32| {
        let shifted = (f64::from(x) / f64::from(y)).floor() + (3u64 << 51) as f64;
        (shifted.to_bits() as i32, (y == 0) | (x == i32::MIN))
    };
    match operator {
        Binary::Add => map(x, y, out, |x, y| {
            let sum = x.wrapping_add(y);
            (sum, (x ^ sum) & (y ^ sum) < 0)
        }),
        Binary::Subtract => map(x, y, out, |x, y| {
            let difference = x.wrapping_sub(y);
            (difference, (x ^ y) & (x ^ difference) < 0)
        }),
        Binary::Multiply => map(x, y, out, |x, y| {
            (x.wrapping_mul(y), (x as f32 * y as f32).abs() > 2e9)
        }),
        Binary::Quotient => map(x, y, out, divide),
        Binary::Remainder => map(x, y, out, |x, y| {
            let (quotient, is_wrong) = divide(x, y);
            (x.wrapping_sub(quotient.wrapping_mul(y)), is_wrong)
        }),
        Binary::And => map(x, y, out, |x, y| (x & y, false)),
        Binary::Xor => map(x, y, out, |x, y| (x ^ y, false)),
        Binary::Or => map(x, y, out, |x, y| (x | y, false)),
        Binary::Min => map(x, y, out, |x, y| (x.min(y), false)),
        Binary::Max => map(x, y, out, |x, y| (x.max(y), false)),
        _ => map(x, y, out, |x, y| {
            narrowed(fast::binary(operator, x.into(), y.into()))
        }),
    }
}

struct Compiler<'a> {
    names: &'a [String],
    operations: Vec<Operation>,
}

impl Compiler<'_> {
    /// The register of an operation. One that is repeated is done once.
    fn add(&mut self, operation: Operation) -> Option<usize> {
        const MAX_OPERATIONS: usize = 500;
        let known = self.operations.iter().position(|old| *old == operation);
        known.or_else(|| {
            self.operations.push(operation);
            Some(self.operations.len() - 1).filter(|&place| place < MAX_OPERATIONS)
        })
    }

    /// 1 where each part has the truth beside it, and 0 elsewhere.
    fn all<'n>(&mut self, parts: impl IntoIterator<Item = (&'n Node, bool)>) -> Option<usize> {
        let mut all = None;
        for (part, truth) in parts {
            let mut next = self.node(part)?;
            if !(truth && matches!(part.kind, Kind::Compare(..) | Kind::Logic(..))) {
                let relation = [Relation::Equal, Relation::Unequal][usize::from(truth)];
                let zero = self.add(Operation::Constant(0))?;
                next = self.add(Operation::Compare(relation, next, zero))?;
            }
            all = self.both(all, next);
            all?;
        }
        all
    }

    fn both(&mut self, earlier: Option<usize>, next: usize) -> Option<usize> {
        earlier.map_or(Some(next), |x| {
            self.add(Operation::Binary(Binary::And, x, next))
        })
    }

    fn node(&mut self, node: &Node) -> Option<usize> {
        let operation = match &node.kind {
            Kind::Number(number) => Operation::Constant(number.try_into().ok()?),
            Kind::Variable(name) => {
                Operation::Variable(self.names.iter().position(|known| known == name)?)
            }
            Kind::Unary(operator, operand) => Operation::Unary(*operator, self.node(operand)?),
            Kind::Chain(first, links) => {
                return links.iter().try_fold(self.node(first)?, |x, link| {
                    let y = self.node(&link.operand)?;
                    self.add(match (link.operator, self.operations[y]) {
                        (Binary::Power, Operation::Constant(2)) => {
                            Operation::Binary(Binary::Multiply, x, x)
                        }
                        (operator, _) => Operation::Binary(operator, x, y),
                    })
                });
            }
            Kind::Compare(first, rest) => {
                let (mut x, mut all) = (self.node(first)?, None);
                for (relation, next) in rest {
                    let y = self.node(next)?;
                    let holds = self.add(Operation::Compare(*relation, x, y))?;
                    (x, all) = (y, Some(self.both(all, holds)?));
                }
                return all;
            }
            Kind::Logic(Logic::And, parts) => return self.all(parts.iter().map(|p| (p, true))),
            Kind::Logic(Logic::Or, parts) => {
                Operation::Unary(Unary::Not, self.all(parts.iter().map(|p| (p, false)))?)
            }
            Kind::Implies(x, y) => {
                Operation::Unary(Unary::Not, self.all([(&**x, true), (y, false)])?)
            }
            Kind::Choice(parts) => {
                let [condition, yes, no] = parts.each_ref().map(|part| self.node(part));
                Operation::Choice(condition?, yes?, no?)
            }
            Kind::CompareReals(..) | Kind::Floor(_) => return None,
        };
        self.add(operation)
    }
}
