//! Heap games. The proof is a table of Grundy values where those add up, a strategy, or
//! the theorem on intervals.

mod interval;
pub(crate) mod rules;

use std::collections::{BTreeSet, HashSet};

use dashu_int::UBig;

use crate::claim::Claim;
use crate::reader::{Reader, halves, numbers, replies};
use crate::verdict::{Result, gave_up, listed, rejected, require};
use rules::Rules;
pub(crate) use rules::is_term;

/// Checks the proof, and gives the rules and the position in words.
pub(crate) fn check(claim: &Claim, reader: &mut Reader) -> Result<(String, String)> {
    let mut rules = Rules::new(&claim.game, claim.is_misere())?;
    let heaps = claim.sizes()?;
    let words = (rules.words(), format!("heaps of {}", listed(&heaps)));
    let mut goal = Some(tidy(heaps.clone()));
    if !claim.is_p() {
        goal = after(&mut rules, &heaps, &reader.after("move")?, reader)?;
    }
    match goal {
        None => require(reader.until_end()?.is_none(), "the proof must end here")?,
        Some(goal) => match reader.line()?.as_str() {
            "values" => check_values(&mut rules, &goal, reader)?,
            "strategy" => check_strategy(&mut rules, &goal, reader)?,
            "interval" => {
                let interval = rules.interval.as_ref();
                let interval = interval.ok_or_else(|| rejected("this game is not an interval"))?;
                interval.check(&goal, rules.misere, reader)?;
                require(reader.until_end()?.is_none(), "the proof must end here")?;
            }
            _ => {
                return Err(rejected(
                    "this line must be \"values\" or \"strategy\" or \"interval\"",
                ));
            }
        },
    }
    Ok(words)
}

/// Empty heaps and the order of heaps do not matter.
fn tidy(mut heaps: Vec<UBig>) -> Vec<UBig> {
    heaps.retain(|heap| !heap.is_zero());
    heaps.sort_unstable();
    heaps
}

fn replaced(heaps: &[UBig], place: usize, parts: [UBig; 2]) -> Vec<UBig> {
    tidy([&heaps[..place], &parts, &heaps[place + 1..]].concat())
}

fn small(heap: &UBig) -> Result<u64> {
    heap.try_into()
        .map_err(|_| gave_up("a heap is too large to go through its moves"))
}

/// The position that a winning move leaves, or `None` if the player has won by having no move.
fn after(
    rules: &mut Rules,
    heaps: &[UBig],
    text: &str,
    reader: &mut Reader,
) -> Result<Option<Vec<UBig>>> {
    reader.work(heaps.len() as u64, 64)?;
    if text == "none" {
        require(rules.misere, "only a misère game is won with no move")?;
        for heap in heaps {
            rules.require_no_move(heap, reader)?;
        }
        return Ok(None);
    }
    let [heap, smaller, larger] = <[UBig; 3]>::try_from(numbers(text)?)
        .map_err(|_| rejected("a move is a heap and its two parts"))?;
    let place = heaps
        .iter()
        .position(|other| *other == heap)
        .ok_or_else(|| rejected("there is no such heap"))?;
    require(
        rules.allows(&heap, &smaller, &larger, reader)?,
        "a move is illegal",
    )?;
    Ok(Some(replaced(heaps, place, [smaller, larger])))
}

/// Each value must be the least that no option has; the goal's values must XOR to 0.
fn check_values(rules: &mut Rules, goal: &[UBig], reader: &mut Reader) -> Result<()> {
    let misere = rules.misere;
    require(
        !misere || goal.len() == 1 && !rules.can_split(),
        "in misère play, values hold only for one heap that stays whole",
    )?;
    let (mut values, mut cycle) = (Vec::<usize>::new(), None);
    // For each value, the last heap with an option of it. The length is a power of two above
    // every value, so it is above their XORs too.
    let mut seen = vec![usize::MAX; 2];
    while let Some(line) = reader.until_end()? {
        if let Some(text) = line.strip_prefix("period ") {
            cycle = Some(check_period(rules, &values, &numbers(text)?)?);
            require(reader.until_end()?.is_none(), "the proof must end here")?;
            break;
        }
        let (heap, mut is_over) = (values.len(), true);
        rules.options(heap as u64, reader, |smaller, larger| {
            let beside = if smaller == 0 {
                0
            } else {
                values[smaller as usize]
            };
            seen[values[larger as usize] ^ beside] = heap;
            is_over = false;
            Ok(())
        })?;
        let least_missing = seen.iter().take_while(|&&last| last == heap).count();
        let value = if is_over {
            usize::from(misere)
        } else {
            least_missing
        };
        require(
            numbers::<usize>(&line)? == [heap, value],
            "this is not the next heap with its value",
        )?;
        seen.resize(seen.len().max((value + 1).next_power_of_two()), usize::MAX);
        reader.hold(1, 16)?;
        values.push(value);
    }
    let mut sum = 0;
    for heap in goal {
        let place = match cycle {
            Some((start, period)) if *heap > start.into() => Some(start + (heap - start) % period),
            _ => heap.try_into().ok(),
        };
        sum ^= place
            .and_then(|place| values.get(place))
            .ok_or_else(|| rejected("the values stop short of a heap"))?;
    }
    require(sum == 0, "the values of the goal's heaps do not XOR to 0")
}

/// The values must repeat for long enough that they do so for ever (Guy and Smith).
fn check_period(rules: &Rules, values: &[usize], line: &[u32]) -> Result<(usize, usize)> {
    let &[start @ (1..), period @ (1..)] = line else {
        return Err(rejected(
            "a period needs a start and a length, both positive",
        ));
    };
    let most = rules
        .largest_amount()
        .ok_or_else(|| rejected("only subtract: and octal: games may have a period"))?;
    let rounds = if rules.can_split() { 2 } else { 1 };
    // If the parts must differ, one more round gives a split in the place of an equal one.
    let more = u64::from(rules.splits_unequally()) * u64::from(period);
    let needed = most.saturating_add(rounds * (u64::from(start) + u64::from(period)) + more);
    require(
        values.len() as u64 >= needed,
        "too few values to prove this period",
    )?;
    let (start, period) = (start as usize, period as usize);
    require(
        values[start + period..]
            .iter()
            .zip(&values[start..])
            .all(|(later, earlier)| later == earlier),
        "the values do not have this period",
    )?;
    Ok((start, period))
}

/// Each line is a position with a reply to every move, back to a position of an earlier line.
fn check_strategy(rules: &mut Rules, goal: &[UBig], reader: &mut Reader) -> Result<()> {
    let mut proved = HashSet::new();
    while let Some(line) = reader.until_end()? {
        let (heaps, text) = halves(&line)?;
        let heaps = tidy(numbers(heaps)?);
        let (mut replies, mut moves) = (replies(text), 0);
        for place in (0..heaps.len()).filter(|&place| heaps.get(place + 1) != Some(&heaps[place])) {
            let mut options = BTreeSet::new();
            rules.options(small(&heaps[place])?, reader, |smaller, larger| {
                options.insert([smaller, larger]);
                require(options.len() <= text.len(), "a move has no reply")
            })?;
            for parts in options {
                let reply = replies
                    .next()
                    .ok_or_else(|| rejected("a move has no reply"))?;
                let left = after(
                    rules,
                    &replaced(&heaps, place, parts.map(UBig::from)),
                    reply,
                    reader,
                )?;
                require(
                    left.is_none_or(|left| proved.contains(&left)),
                    "a reply leads to a position that is not proved",
                )?;
                moves += 1;
            }
        }
        require(
            replies.next().is_none(),
            "there are more replies than moves",
        )?;
        require(
            moves > 0 || !rules.misere,
            "in misère play a position with no move is won",
        )?;
        reader.hold(3 + heaps.len(), 24)?;
        proved.insert(heaps);
    }
    require(proved.contains(goal), "the goal is not proved")
}
